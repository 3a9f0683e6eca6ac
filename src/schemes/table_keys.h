/* Describes each family's public keys to the cache of tables. */
#ifndef ECJET_SCHEMES_TABLE_KEYS_H
#define ECJET_SCHEMES_TABLE_KEYS_H

#include "curves/curve.h"
#include "schemes/ed25519.h"
#include "schemes/key_cache.h"

/* Fills and returns `key`. Other coordinates for the same point count as another key. */
const ecjet_table_key *ecjet_table_key_of_point(ecjet_table_key *key, const ecjet_backend *backend,
                                                const ecjet_point *q);

/* Verifies one signature with the key's table, if it has earned one, and says whether it had. */
bool ecjet_ed25519_verify_cached_vartime(bool *had_table, const ecjet_ed25519_engine *engine,
                                         const ecjet_ed25519_verification *verification);

#endif
