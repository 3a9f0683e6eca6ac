#include "provider/ec/type.h"

#include "provider/ec/algorithms.h"
#include "provider/ec/keygen.h"
#include "provider/ec/stock_key.h"

static const ecjet_algorithm *const algorithms[] = {
    &ecjet_ec_keymgmt, &ecjet_ec_ecdsa, &ecjet_ec_ecdsa_family,
    &ecjet_ec_ecdh,    &ecjet_ec_dhkem, NULL,
};

const ecjet_key_type ecjet_ec_keys = {
    .name = "EC",
    .description = "ecjet EC keys",
    .algorithms = algorithms,
    .start_generation = ecjet_ec_start_generation,
    .adopt = ecjet_ec_adopt,
    .free = ecjet_ec_key_free,
    .lend = ecjet_ec_lend,
    .take_back = ecjet_ec_take_back,
    .unbind = ecjet_ec_free_domains,
};
