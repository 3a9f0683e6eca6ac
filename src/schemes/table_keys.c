#include "schemes/table_keys.h"

static bool build_for_point(void *table, const ecjet_table_key *key)
{
    const ecjet_backend *backend = key->backend;
    const size_t limbs = backend->curve->field.limbs;
    ecjet_point q = {{{0}}, {{0}}, {{0}}};

    memcpy(q.x.limb, key->words, 8 * limbs);
    memcpy(q.y.limb, key->words + limbs, 8 * limbs);
    memcpy(q.z.limb, key->words + 2 * limbs, 8 * limbs);
    backend->build_key_table_vartime(table, &q);
    return true;
}

const ecjet_table_key *ecjet_table_key_of_point(ecjet_table_key *key, const ecjet_backend *backend,
                                                const ecjet_point *q)
{
    const size_t limbs = backend->curve->field.limbs;

    *key = (ecjet_table_key){backend, 3 * limbs, {0}, backend->key_table_size, build_for_point};
    memcpy(key->words, q->x.limb, 8 * limbs);
    memcpy(key->words + limbs, q->y.limb, 8 * limbs);
    memcpy(key->words + 2 * limbs, q->z.limb, 8 * limbs);
    return key;
}

static bool build_for_ed25519(void *table, const ecjet_table_key *key)
{
    const ecjet_edwards_backend *backend = key->backend;
    ecjet_edwards_point q;

    if (!ecjet_ed25519_decode_vartime(&q, backend, (const uint8_t *)key->words))
        return false;
    backend->build_key_table_vartime(table, &q);
    return true;
}

bool ecjet_ed25519_verify_cached_vartime(bool *had_table, const ecjet_ed25519_engine *engine,
                                         const ecjet_ed25519_verification *verification)
{
    ecjet_table_key key = {engine->backend,
                           ECJET_25519_SIZE / 8,
                           {0},
                           engine->backend->key_table_size,
                           build_for_ed25519};
    ecjet_ed25519_verification own = *verification;
    bool is_valid = false;

    memcpy(key.words, own.public_key, ECJET_25519_SIZE);
    const ecjet_table_loan loan = ecjet_key_cache_borrow(&key);
    own.table = loan.table;
    *had_table = loan.table != NULL;
    ecjet_ed25519_verify_vartime(&is_valid, engine, &own, 1);
    ecjet_key_cache_give_back(loan);
    return is_valid;
}
