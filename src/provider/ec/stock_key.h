/*
 * The stock keys through which the default provider's functions see an EC key. Whatever returns one
 * returns null for want of memory. All are safe from any thread.
 */
#ifndef ECJET_PROVIDER_EC_STOCK_KEY_H
#define ECJET_PROVIDER_EC_STOCK_KEY_H

#include "provider/ec/key.h"

/* Returns the key's own stock key, which follows every change to it, but may lack the secret. */
void *ecjet_ec_stock_key(ecjet_ec_key *key);

/* Returns a stock key with the same curve and options. Its point may be another. */
void *ecjet_ec_outline(ecjet_ec_key *key);

/* Returns the key's secret if ecjet alone holds it, or null. */
ecjet_secret *ecjet_ec_withheld_secret(ecjet_ec_key *key);

/* Returns the key's own stock key, or a copy with the secret if that is selected and withheld. */
void *ecjet_ec_lend(void *key, int selection);
/* Ends a loan. The stock key may be null. */
void ecjet_ec_take_back(void *key, void *stock_key);

/* Key management's `export`. */
OSSL_FUNC_keymgmt_export_fn ecjet_ec_export;

#endif
