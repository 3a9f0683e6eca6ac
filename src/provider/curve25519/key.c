#include "provider/curve25519/key.h"

#include "provider/services.h"

bool ecjet_25519_read(ecjet_key_bytes *bytes, const ecjet_binding *binding, void *key,
                      int selection)
{
    OSSL_PARAM asked[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, bytes->public_key, ECJET_25519_SIZE),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, bytes->private_key, ECJET_25519_SIZE),
        OSSL_PARAM_END,
    };

    if (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        asked[1].key = NULL;
    return key != NULL && binding->stock->has(key, selection) &&
           binding->stock->get_params(key, selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY ? asked
                                                                                      : asked + 1);
}

void ecjet_25519_complete(ecjet_key_bytes *bytes, int type)
{
    const ecjet_ed25519_engine engine = ecjet_provider_engine();

    if (type == ECJET_X25519_KEYS)
        ecjet_x25519_public_key(bytes->public_key, engine.backend, bytes->private_key);
    else
        ecjet_ed25519_public_key(bytes->public_key, &engine, bytes->private_key);
}

bool ecjet_25519_write(OSSL_FUNC_keymgmt_import_fn *import, void *key, ecjet_key_bytes *bytes)
{
    const OSSL_PARAM halves[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, bytes->public_key, ECJET_25519_SIZE),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, bytes->private_key, ECJET_25519_SIZE),
        OSSL_PARAM_END,
    };

    return import(key, OSSL_KEYMGMT_SELECT_KEYPAIR, halves);
}
