/*
 * ecjet-timing: whether the time of whole EVP calls depends on a secret, by Welch's t-test on two
 * classes of calls. Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?" (DATE
 * 2017).
 */
#include "support.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/rand.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { ROUND = 256, SHORT_BY = 6, PLANTED_NANOSECONDS = 1000, RAW_SIZE = 32 };
static const double THRESHOLD = 10;

typedef enum { SIGN_KEY, DERIVE_KEY, SIGN_NONCE, PUBLIC_KEY, COMPARISONS } comparison;

typedef struct {
    const char *name;
    bool is_sm2, is_ed25519;
    EC_GROUP *group; /* null for X25519 and Ed25519 */
    BIGNUM *limit;   /* above every secret */
    BIGNUM *fixed;   /* sparse, and of full length */
    BN_CTX *numbers;
} subject;

typedef struct {
    double time;
    bool is_special; /* has the fixed key, or a short nonce */
} sample;

static bool is_planted;
static const unsigned char digest[32] = {1, 2, 3};

/* SM2 needs all of it. For ECDSA it is shorter than any order, so that it is not cut. */
static size_t digest_size(const subject *s)
{
    return s->is_sm2 ? sizeof digest : 16;
}

static EVP_PKEY *import_raw(const subject *s, const BIGNUM *secret)
{
    unsigned char bytes[RAW_SIZE];

    require(BN_bn2lebinpad(secret, bytes, RAW_SIZE) == RAW_SIZE, "encode a secret");
    return EVP_PKEY_new_raw_private_key_ex(NULL, s->name, NULL, bytes, RAW_SIZE);
}

static EVP_PKEY *import(const subject *s, const BIGNUM *secret)
{
    if (s->group == NULL)
        return import_raw(s, secret);

    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, s->is_sm2 ? "SM2" : "EC", NULL);
    EVP_PKEY *key = NULL;

    OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, s->name, 0);
    OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_PRIV_KEY, secret);
    OSSL_PARAM *params = OSSL_PARAM_BLD_to_param(builder);
    require(EVP_PKEY_fromdata_init(context) == 1 &&
                EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, params) == 1,
            "import a key");
    OSSL_PARAM_free(params);
    OSSL_PARAM_BLD_free(builder);
    EVP_PKEY_CTX_free(context);
    return key;
}

/* ECDSA's nonce is (e + r d) / s, and SM2's is s + (r + s) d. */
static bool has_short_nonce(const subject *s, const BIGNUM *d, const unsigned char *der,
                            size_t size)
{
    const BIGNUM *n = EC_GROUP_get0_order(s->group);
    ECDSA_SIG *signature = d2i_ECDSA_SIG(NULL, &der, (long)size);
    BIGNUM *k = BN_new(), *t = BN_bin2bn(digest, (int)digest_size(s), NULL);

    require(signature != NULL, "read a signature");
    const BIGNUM *r = ECDSA_SIG_get0_r(signature), *proof = ECDSA_SIG_get0_s(signature);
    require(s->is_sm2
                ? BN_add(k, r, proof) && BN_mul(k, k, d, s->numbers) &&
                      BN_mod_add(k, k, proof, n, s->numbers)
                : BN_mul(k, r, d, s->numbers) && BN_add(k, k, t) &&
                      BN_mod_inverse(t, proof, n, s->numbers) && BN_mod_mul(k, k, t, n, s->numbers),
            "recover a nonce");
    const bool is_short = BN_num_bits(k) <= BN_num_bits(n) - SHORT_BY;
    BN_free(k);
    BN_free(t);
    ECDSA_SIG_free(signature);
    return is_short;
}

/* Ed25519 signs only through the calls for whole messages. */
static bool sign_message(EVP_PKEY *key, unsigned char *out, size_t *size)
{
    EVP_MD_CTX *stream = EVP_MD_CTX_new();
    const bool done = EVP_DigestSignInit(stream, NULL, NULL, NULL, key) == 1 &&
                      EVP_DigestSign(stream, out, size, digest, sizeof digest) == 1;

    EVP_MD_CTX_free(stream);
    return done;
}

/* Importing a raw private key computes its public key, as generating one does. */
static bool call(const subject *s, comparison what, EVP_PKEY_CTX *context, const BIGNUM *secret,
                 unsigned char *out, size_t *size)
{
    if (what == PUBLIC_KEY) {
        EVP_PKEY *key = import_raw(s, secret);

        EVP_PKEY_free(key);
        return key != NULL;
    }
    if (what == DERIVE_KEY)
        return EVP_PKEY_derive(context, out, size) == 1;
    if (s->is_ed25519)
        return sign_message(EVP_PKEY_CTX_get0_pkey(context), out, size);
    return EVP_PKEY_sign(context, out, size, digest, digest_size(s)) == 1;
}

/* The planted leak is a wait inside the timed span, for the special class alone. */
static void measure(sample *taken, const subject *s, comparison what, EVP_PKEY_CTX *context,
                    const BIGNUM *secret)
{
    unsigned char out[256];
    size_t size = sizeof out;
    const double start = wall_nanoseconds();
    const bool done = call(s, what, context, secret, out, &size);

    taken->time = wall_nanoseconds() - start;
    require(done, "use a secret");
    if (what == SIGN_NONCE)
        taken->is_special = has_short_nonce(s, secret, out, size);
    if (is_planted) {
        const double resumed = wall_nanoseconds();

        while (taken->is_special && wall_nanoseconds() < resumed + PLANTED_NANOSECONDS)
            continue;
        taken->time += wall_nanoseconds() - resumed;
    }
}

/* Every call gets a key object of its own, so that the classes differ in the secret alone. */
static void take_round(sample samples[ROUND], const subject *s, comparison what, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *contexts[ROUND];
    BIGNUM *secrets[ROUND];
    unsigned char coins[ROUND];

    require(RAND_bytes(coins, ROUND) == 1, "draw the classes");
    for (size_t i = 0; i < ROUND; i++) {
        samples[i].is_special = what != SIGN_NONCE && coins[i] % 2;
        secrets[i] = BN_new();
        require(BN_rand_range(secrets[i], s->limit) &&
                    (!samples[i].is_special || BN_copy(secrets[i], s->fixed)),
                "draw a secret");
        EVP_PKEY *key = import(s, secrets[i]);
        contexts[i] = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
        require(what == DERIVE_KEY ? EVP_PKEY_derive_init(contexts[i]) == 1 &&
                                         EVP_PKEY_derive_set_peer_ex(contexts[i], peer, 0) == 1
                                   : s->group == NULL || EVP_PKEY_sign_init(contexts[i]) == 1,
                "set up");
        EVP_PKEY_free(key);
    }
    for (size_t i = 0; i < ROUND; i++)
        measure(&samples[i], s, what, contexts[i], secrets[i]);
    for (size_t i = 0; i < ROUND; i++) {
        EVP_PKEY_CTX_free(contexts[i]);
        BN_free(secrets[i]);
    }
}

static int by_time(const void *left, const void *right)
{
    const double a = ((const sample *)left)->time, b = ((const sample *)right)->time;

    return (a > b) - (a < b);
}

/* Times count from their round's median, since the machine's speed drifts between rounds. */
static void centre(sample samples[ROUND])
{
    qsort(samples, ROUND, sizeof *samples, by_time);
    const double middle = samples[ROUND / 2].time;
    for (size_t i = 0; i < ROUND; i++)
        samples[i].time -= middle;
}

/* Times outside the middle `share` of the sorted samples count as its ends. */
static double welch_t(const sample *sorted, size_t count, double share)
{
    const size_t cut = (size_t)((1 - share) / 2 * (double)count);
    double n[2] = {0}, sum[2] = {0}, squares[2] = {0}, spread = 0;

    for (size_t i = 0; i < count; i++) {
        const double time =
            fmin(fmax(sorted[i].time, sorted[cut].time), sorted[count - 1 - cut].time);

        n[sorted[i].is_special]++;
        sum[sorted[i].is_special] += time;
        squares[sorted[i].is_special] += time * time;
    }
    require(n[0] > 1 && n[1] > 1, "fill both classes; take more rounds");
    for (size_t c = 0; c < 2; c++)
        spread += (squares[c] - sum[c] * sum[c] / n[c]) / (n[c] - 1) / n[c];
    return fabs(sum[1] / n[1] - sum[0] / n[0]) / sqrt(spread);
}

static bool finds_leak(const subject *s, comparison what, size_t rounds)
{
    static const char *const titles[] = {"sign, fixed or random key", "derive, fixed or random key",
                                         "sign, short or full nonce",
                                         "import, fixed or random key"};
    const size_t count = rounds * ROUND;
    sample *samples = allocate(count, sizeof *samples);
    EVP_PKEY *peer = what == DERIVE_KEY
                         ? EVP_PKEY_Q_keygen(NULL, NULL, s->group != NULL ? "EC" : s->name, s->name)
                         : NULL;

    for (sample *round = samples; round < samples + count; round += ROUND) {
        take_round(round, s, what, peer);
        centre(round);
    }
    qsort(samples, count, sizeof *samples, by_time);
    const double t = fmax(welch_t(samples, count, 0.5), welch_t(samples, count, 0.9));
    printf("%-11s %-28s %9zu %7.1f  %s\n", s->name, titles[what], count, t,
           t > THRESHOLD ? "LEAK" : "none found");
    fflush(stdout);
    EVP_PKEY_free(peer);
    free(samples);
    return t > THRESHOLD;
}

/* EVP has no exchange for SM2, and Ed25519's nonce follows from its key. */
static bool suits(const subject *s, comparison what)
{
    if (s->group == NULL)
        return what == PUBLIC_KEY || what == (s->is_ed25519 ? SIGN_KEY : DERIVE_KEY);
    return what != PUBLIC_KEY && (what != DERIVE_KEY || !s->is_sm2);
}

static bool finds_any_leak(const char *name, size_t rounds)
{
    const bool is_raw = strstr(name, "25519") != NULL;
    subject s = {name,
                 strcmp(name, "SM2") == 0,
                 strcmp(name, "ED25519") == 0,
                 is_raw ? NULL : EC_GROUP_new_by_curve_name(OBJ_sn2nid(name)),
                 BN_new(),
                 BN_new(),
                 BN_CTX_new()};
    bool found = false;

    require(is_raw ? BN_set_bit(s.limit, 8 * RAW_SIZE)
                   : s.group != NULL && EC_GROUP_get_order(s.group, s.limit, NULL),
            "set up a curve");
    require(BN_set_bit(s.fixed, BN_num_bits(s.limit) - 2) && BN_set_bit(s.fixed, 0), "fix a key");
    for (comparison what = 0; what < COMPARISONS; what++)
        if (suits(&s, what))
            found |= finds_leak(&s, what, rounds);
    BN_free(s.limit);
    EC_GROUP_free(s.group);
    BN_free(s.fixed);
    BN_CTX_free(s.numbers);
    return found;
}

int main(int argc, char **argv)
{
    static const char *const curves[] = {"prime256v1", "secp384r1", "secp521r1", "SM2",
                                         "sect233k1",  "sect283r1", "X25519",    "ED25519"};
    char *end = "";
    bool found = false;

    is_planted = argc > 1 && strcmp(argv[1], "--plant") == 0;
    const long rounds = argc > 1 + is_planted ? strtol(argv[1 + is_planted], &end, 10) : 200;
    if (argc > 2 + is_planted || *end != '\0' || rounds < 1 || rounds > 100000) {
        fputs("Usage: ./run timing [--plant] [ROUNDS]\n"
              "Takes ROUNDS of 256 calls for each row, by default 200. Exits with 1 if it finds a "
              "leak.\n"
              "--plant adds one of a microsecond, which a quiet machine shows.\n",
              stderr);
        return EXIT_USAGE;
    }
    pin_to_one_core();
    printf("%-11s %-28s %9s %7s\n", "curve", "classes", "calls", "|t|");
    for (size_t i = 0; i < COUNT_OF(curves); i++)
        found |= finds_any_leak(curves[i], (size_t)rounds);
    return found;
}
