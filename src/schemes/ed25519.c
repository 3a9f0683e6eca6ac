#include "schemes/ed25519.h"

enum { SIZE = ECJET_25519_SIZE, LIMBS = ECJET_EDWARDS_LIMBS, LOCALS_STACK = 1024 };

/* A private key's hash: the multiplier of the public key, and the prefix of the nonces' hashes. */
typedef struct {
    ecjet_scalar multiplier;
    uint8_t prefix[SIZE];
} expanded_key;

static void expand(expanded_key *r, const ecjet_ed25519_engine *engine, const uint8_t *private_key)
{
    uint8_t hash[2 * SIZE];
    uint64_t limbs[LIMBS];

    engine->sha512(hash, &(ecjet_piece){private_key, SIZE}, 1);
    ecjet_25519_clamp(hash);
    ecjet_limbs_from_little_endian(limbs, LIMBS, hash);
    ecjet_scalar_reduce(&r->multiplier, limbs, LIMBS, &engine->backend->curve->order);
    memcpy(r->prefix, hash + SIZE, SIZE);
}

/* Hashes the form's prefix, `first`, any `second` and the text, and reduces that modulo the order.
 */
static void hash_to_scalar(ecjet_scalar *r, const ecjet_ed25519_engine *engine,
                           const uint8_t *first, const uint8_t *second,
                           const ecjet_ed25519_message *message)
{
    static const uint8_t label[SIZE + 1] = "SigEd25519 no Ed25519 collisions";
    const uint8_t flags[] = {message->form == ECJET_ED25519_PREHASHED,
                             (uint8_t)message->context.size};
    const ecjet_piece pieces[] = {
        {label, SIZE},
        {flags, sizeof flags},
        message->context,
        {first, SIZE},
        {second, second != NULL ? SIZE : 0},
        message->text,
    };
    const size_t skipped = message->form == ECJET_ED25519_PLAIN ? 3 : 0;
    uint8_t hash[2 * SIZE];
    uint64_t limbs[2 * LIMBS];

    engine->sha512(hash, pieces + skipped, sizeof pieces / sizeof *pieces - skipped);
    ecjet_limbs_from_little_endian(limbs, sizeof limbs / sizeof *limbs, hash);
    ecjet_scalar_reduce(r, limbs, sizeof limbs / sizeof *limbs, &engine->backend->curve->order);
}

static void encode(uint8_t *encoding, const ecjet_edwards_point *affine)
{
    ecjet_limbs_to_little_endian(encoding, affine->y.limb, LIMBS);
    encoding[SIZE - 1] |= (uint8_t)(affine->x.limb[0] << 7);
}

static ECJET_NOINLINE void derive(uint8_t *public_key, const ecjet_ed25519_engine *engine,
                                  const uint8_t *private_key)
{
    expanded_key key;
    ecjet_edwards_point q;

    expand(&key, engine, private_key);
    engine->backend->multiply_base(&q, &key.multiplier);
    engine->backend->to_affine(&q, 1);
    encode(public_key, &q);
    ecjet_declassify(public_key, SIZE, "the public key");
}

void ecjet_ed25519_public_key(uint8_t public_key[SIZE], const ecjet_ed25519_engine *engine,
                              const uint8_t private_key[SIZE])
{
    derive(public_key, engine, private_key);
    ecjet_wipe_stack(ECJET_SHA512_STACK + LOCALS_STACK);
}

typedef struct {
    expanded_key key;
    ecjet_scalar nonce;
} signing_secrets;

static ECJET_NOINLINE void sign(const ecjet_ed25519_engine *engine,
                                const ecjet_ed25519_signing *signings, size_t count)
{
    const ecjet_modulus *order = &engine->backend->curve->order;
    signing_secrets secrets[count];
    ecjet_edwards_point commitments[count];

    for (size_t i = 0; i < count; i++) {
        expand(&secrets[i].key, engine, signings[i].private_key);
        hash_to_scalar(&secrets[i].nonce, engine, secrets[i].key.prefix, NULL,
                       &signings[i].message);
        engine->backend->multiply_base(&commitments[i], &secrets[i].nonce);
    }
    engine->backend->to_affine(commitments, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t *signature = signings[i].signature;
        ecjet_scalar s;

        encode(signature, &commitments[i]);
        hash_to_scalar(&s, engine, signature, signings[i].public_key, &signings[i].message);
        ecjet_scalar_mul(&s, &s, &secrets[i].key.multiplier, order);
        ecjet_scalar_add(&s, &s, &secrets[i].nonce, order);
        ecjet_limbs_to_little_endian(signature + SIZE, s.limb, LIMBS);
        ecjet_declassify(signature, ECJET_ED25519_SIGNATURE, "the signature");
    }
}

void ecjet_ed25519_sign(const ecjet_ed25519_engine *engine, const ecjet_ed25519_signing *signings,
                        size_t count)
{
    sign(engine, signings, count);
    ecjet_wipe_stack(ECJET_SHA512_STACK + LOCALS_STACK +
                     count * (sizeof(signing_secrets) + sizeof(ecjet_edwards_point)));
}

bool ecjet_ed25519_decode_vartime(ecjet_edwards_point *q, const ecjet_edwards_backend *backend,
                                  const uint8_t encoding[SIZE])
{
    ecjet_folded y;

    ecjet_limbs_from_little_endian(y.limb, LIMBS, encoding);
    y.limb[LIMBS - 1] &= INT64_MAX;
    return backend->decompress_vartime(q, &y, encoding[SIZE - 1] >> 7);
}

/* Sets r to what R must be. Returns false if s or the key rules every R out. */
static bool expect_vartime(ecjet_edwards_point *r, const ecjet_ed25519_engine *engine,
                           const ecjet_ed25519_verification *v)
{
    const ecjet_edwards_backend *backend = engine->backend;
    const bool needs_point = v->table == NULL && v->point == NULL;
    ecjet_edwards_claim claim;
    ecjet_edwards_point decoded;

    ecjet_limbs_from_little_endian(claim.s.limb, LIMBS, v->signature + SIZE);
    if (!ecjet_limbs_less(claim.s.limb, backend->curve->order.value, LIMBS) ||
        (needs_point && !ecjet_ed25519_decode_vartime(&decoded, backend, v->public_key)))
        return false;
    hash_to_scalar(&claim.h, engine, v->signature, v->public_key, &v->message);
    if (v->table != NULL)
        backend->combine_with_table_vartime(r, &claim, v->table);
    else
        backend->combine_vartime(r, &claim, needs_point ? &decoded : v->point);
    return true;
}

void ecjet_ed25519_verify_vartime(bool *are_valid, const ecjet_ed25519_engine *engine,
                                  const ecjet_ed25519_verification *verifications, size_t count)
{
    ecjet_edwards_point expected[count];
    size_t pending = 0;

    for (size_t i = 0; i < count; i++) {
        are_valid[i] = expect_vartime(&expected[pending], engine, &verifications[i]);
        pending += are_valid[i];
    }
    if (pending > 0)
        engine->backend->to_affine_vartime(expected, pending);
    for (size_t i = count; i-- > 0;) {
        uint8_t encoding[SIZE];

        if (are_valid[i]) {
            encode(encoding, &expected[--pending]);
            are_valid[i] = memcmp(encoding, verifications[i].signature, SIZE) == 0;
        }
    }
}
