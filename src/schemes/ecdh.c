#include "schemes/ecdh.h"

bool ecjet_ecdh(uint8_t *secret, const ecjet_backend *backend, const ecjet_term *exchange,
                const ecjet_element *blind)
{
    ecjet_point shared;
    ecjet_element x;

    backend->multiply(&shared, exchange, blind);
    bool finite =
        !ecjet_reveal(ecjet_is_infinity(backend->curve, &shared), "an exchange's failure");
    if (finite) {
        backend->to_affine(&x, NULL, &shared);
        ecjet_limbs_to_bytes(secret, ecjet_field_size(backend->curve), x.limb);
    }
    ecjet_wipe(&shared, sizeof shared);
    ecjet_wipe(&x, sizeof x);
    return finite;
}
