/* Key generation. */
#ifndef ECJET_PROVIDER_EC_KEYGEN_H
#define ECJET_PROVIDER_EC_KEYGEN_H

#include "provider/ec/key.h"

void *ecjet_ec_start_generation(const ecjet_slot *slot, int selection, const OSSL_PARAM params[]);
OSSL_FUNC_keymgmt_gen_set_template_fn ecjet_ec_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn ecjet_ec_gen_set_params;
OSSL_FUNC_keymgmt_gen_settable_params_fn ecjet_ec_gen_settable_params;
int ecjet_ec_gen_get_params(void *genctx, OSSL_PARAM params[]);
const OSSL_PARAM *ecjet_ec_gen_gettable_params(void *genctx, void *provctx);
OSSL_FUNC_keymgmt_gen_fn ecjet_ec_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ecjet_ec_gen_cleanup;

/* Computes the point of the key's secret. Fails only if the random generator does. */
bool ecjet_ec_derive_point(ecjet_point *r, const ecjet_ec_key *key);

#endif
