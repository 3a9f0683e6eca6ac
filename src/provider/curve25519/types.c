#include "provider/curve25519/types.h"

#include "provider/curve25519/algorithms.h"
#include "provider/curve25519/keygen.h"

static void *adopt(ecjet_binding *binding, void *stock_key)
{
    (void)binding;
    return stock_key;
}

static void *lend(void *key, int selection)
{
    (void)selection;
    return key;
}

static void take_back(void *key, void *stock_key)
{
    (void)key;
    (void)stock_key;
}

#define KEY_TYPE(type_name, ...)                                                                   \
    {                                                                                              \
        .name = type_name, .description = "ecjet " type_name " keys",                              \
        .algorithms = (const ecjet_algorithm *const[]){__VA_ARGS__, NULL},                         \
        .start_generation = ecjet_25519_start_generation, .adopt = adopt, .lend = lend,            \
        .take_back = take_back,                                                                    \
    }

const ecjet_key_type ecjet_x25519_keys =
    KEY_TYPE("X25519", &ecjet_x25519_keymgmt, &ecjet_x25519_exchanges, &ecjet_x25519_dhkem);
const ecjet_key_type ecjet_ed25519_keys =
    KEY_TYPE("ED25519", &ecjet_ed25519_keymgmt, &ecjet_ed25519_signatures);
