/* Generation of X25519 and Ed25519 keys. */
#ifndef ECJET_PROVIDER_CURVE25519_KEYGEN_H
#define ECJET_PROVIDER_CURVE25519_KEYGEN_H

#include "provider/provider.h"

void *ecjet_25519_start_generation(const ecjet_slot *slot, int selection,
                                   const OSSL_PARAM params[]);
OSSL_FUNC_keymgmt_gen_set_params_fn ecjet_25519_gen_set_params;
OSSL_FUNC_keymgmt_gen_fn ecjet_25519_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ecjet_25519_gen_cleanup;

#endif
