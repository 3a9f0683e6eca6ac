#include "operations.h"

#include "keys.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 25,
    ROTATING_KEYS = 100,
    WARM_UP_USES = 192, /* well past the point at which ecjet gives a key its table */
    WARM_UP_MILLISECONDS = 500,
};

/* A key that outlives batches. */
typedef struct {
    EVP_PKEY *key;
    EVP_PKEY_CTX *signer, *verifier;
    blob point;
} resident;

/* The inputs and outputs of one operation. `key` and `context` are freed after the check. */
typedef struct {
    EVP_PKEY *key;
    EVP_PKEY_CTX *context;
    resident *owner;
    signed_digest message;
    blob point, secret;
    bool forged, accepted;
} job;

static resident residents[ROTATING_KEYS];
static size_t warm_residents;

static resident *get_resident(size_t index)
{
    resident *r = &residents[index];
    if (r->key == NULL) {
        r->key = key_generate();
        r->point = key_point(r->key);
        r->signer = curve_can(SIGNS) ? signer_of(r->key) : NULL;
        r->verifier = curve_can(SIGNS) ? verifier_from_point(&r->point) : NULL;
    }
    return r;
}

void operations_reset(void)
{
    for (size_t i = 0; i < ROTATING_KEYS; i++) {
        crypto.context_free(residents[i].signer);
        crypto.context_free(residents[i].verifier);
        crypto.key_free(residents[i].key);
    }
    memset(residents, 0, sizeof residents);
    warm_residents = 0;
}

/* Libraries without ecjet get a time limit: on large curves they would warm up for minutes. */
static void warm_up_residents(size_t count)
{
    for (; warm_residents < count; warm_residents++) {
        resident *r = get_resident(warm_residents);
        signed_digest message = sign_new_digest(r->key);
        double limit = cpu_nanoseconds() + 1e6 * WARM_UP_MILLISECONDS / (double)count;
        for (int i = 0; i < WARM_UP_USES && (crypto.has_ecjet || cpu_nanoseconds() < limit); i++)
            require(verify_digest(r->verifier, &message), "accept a valid signature");
    }
}

/* About one signature in 16 is made invalid, so that a library cannot pass by accepting all. */
static void sometimes_forge(job *j)
{
    j->forged = j->message.digest[31] % 16 == 0;
    j->message.digest[0] ^= j->forged;
}

static void prepare_nothing(job *j)
{
    (void)j;
}

static void prepare_sign(job *j)
{
    j->owner = get_resident(0);
    draw_digest(&j->message);
}

static void prepare_peer(job *j)
{
    j->key = key_generate();
    j->point = key_point(j->key);
}

static void prepare_import(job *j)
{
    prepare_peer(j);
    j->message = sign_new_digest(j->key);
    sometimes_forge(j);
}

static void prepare_verify(job *j)
{
    prepare_import(j);
    j->context = verifier_from_point(&j->point);
}

static void prepare_for_resident(job *j, resident *owner)
{
    j->owner = owner;
    draw_digest(&j->message);
    sign_digest(owner->signer, &j->message);
    sometimes_forge(j);
}

static void prepare_reverify(job *j)
{
    warm_up_residents(1);
    prepare_for_resident(j, &residents[0]);
}

static void prepare_reimport(job *j)
{
    prepare_reverify(j);
    j->point = j->owner->point;
}

static void prepare_rotate(job *j)
{
    static size_t turn;
    warm_up_residents(ROTATING_KEYS);
    prepare_for_resident(j, &residents[turn++ % ROTATING_KEYS]);
}

static void prepare_ecdh(job *j)
{
    prepare_peer(j);
    j->owner = get_resident(0);
    j->context = deriver_from_point(j->owner->key, &j->point);
}

static void run_sign(job *j)
{
    sign_digest(j->owner->signer, &j->message);
}

static void run_verify(job *j)
{
    j->accepted = verify_digest(j->owner != NULL ? j->owner->verifier : j->context, &j->message);
}

static void run_import(job *j)
{
    j->accepted = verify_with_point(&j->point, &j->message);
}

static void run_keygen(job *j)
{
    j->key = key_generate();
}

static void run_ecdh(job *j)
{
    j->secret = derive_secret(j->context);
}

/* The peer's point is replaced by the server's, which a server must also encode and send. */
static void run_ecdhe(job *j)
{
    EVP_PKEY *own = key_generate();
    j->secret = agree_with_point(own, &j->point);
    j->point = key_point(own);
    crypto.key_free(own);
}

static void check_sign(job *j)
{
    require(verify_with_point(&j->owner->point, &j->message), "make a valid signature");
}

static void check_verdict(job *j)
{
    require(j->accepted != j->forged,
            j->forged ? "refuse a forged signature" : "accept a valid signature");
}

static void check_secret(job *j)
{
    blob peers = agree_with_point(j->key, j->owner != NULL ? &j->owner->point : &j->point);
    require(blobs_equal(&j->secret, &peers), "derive the same secret on both sides");
}

static void check_keygen(job *j)
{
    j->point = key_point(j->key);
    if (curve_can(SIGNS)) {
        j->message = sign_new_digest(j->key);
        require(verify_with_point(&j->point, &j->message), "generate a matching key pair");
    } else {
        j->owner = get_resident(0);
        j->secret = agree_with_point(j->owner->key, &j->point);
        check_secret(j);
    }
}

/* Only `run` is timed. */
static const struct {
    const char *name, *summary;
    void (*prepare)(job *), (*run)(job *), (*check)(job *);
    unsigned needs;
} operations[] = {
    {"sign", "sign a new digest", prepare_sign, run_sign, check_sign, SIGNS},
    {"verify", "verify with a new key each time", prepare_verify, run_verify, check_verdict, SIGNS},
    {"reverify", "verify new signatures with one much-used key", prepare_reverify, run_verify,
     check_verdict, SIGNS},
    {"rotate", "verify new signatures with 100 much-used keys in turn", prepare_rotate, run_verify,
     check_verdict, SIGNS},
    {"import", "decode a new key, set up, verify and free", prepare_import, run_import,
     check_verdict, SIGNS},
    {"reimport", "decode one much-used key again, set up, verify and free", prepare_reimport,
     run_import, check_verdict, SIGNS},
    {"keygen", "generate a key pair", prepare_nothing, run_keygen, check_keygen, 0},
    {"ecdh", "derive a secret with a new peer", prepare_ecdh, run_ecdh, check_secret, AGREES},
    {"ecdhe", "generate and encode a key, decode and check the peer's, derive", prepare_peer,
     run_ecdhe, check_secret, AGREES},
};

const size_t operation_count = COUNT_OF(operations);

const char *operation_name(size_t index)
{
    return operations[index].name;
}

const char *operation_summary(size_t index)
{
    return operations[index].summary;
}

bool operation_suits(size_t index, const char *curve)
{
    return (operations[index].needs & ~curve_abilities(curve)) == 0;
}

size_t operation_find(const char *name)
{
    size_t index = 0;
    while (index < operation_count && strcmp(name, operations[index].name) != 0)
        index++;
    return index;
}

double operation_time(size_t index, size_t milliseconds)
{
    double spent = 0, done = 0;
    do {
        job jobs[BATCH] = {0};
        for (size_t i = 0; i < BATCH; i++)
            operations[index].prepare(&jobs[i]);

        double start = cpu_nanoseconds();
        for (size_t i = 0; i < BATCH; i++)
            operations[index].run(&jobs[i]);
        spent += cpu_nanoseconds() - start;
        done += BATCH;

        for (size_t i = 0; i < BATCH; i++) {
            operations[index].check(&jobs[i]);
            crypto.context_free(jobs[i].context);
            crypto.key_free(jobs[i].key);
        }
    } while (spent < 1e6 * (double)milliseconds);
    return spent / done;
}

void lifetime_time(double *totals, size_t uses, size_t milliseconds)
{
    job *jobs = allocate(uses, sizeof *jobs);
    double keys = 0;
    memset(totals, 0, uses * sizeof *totals);
    do {
        operations_reset();
        for (size_t i = 0; i < uses; i++)
            prepare_for_resident(&jobs[i], get_resident(0));

        double start = cpu_nanoseconds();
        for (size_t i = 0; i < uses; i++) {
            run_verify(&jobs[i]);
            totals[i] += cpu_nanoseconds() - start;
            check_verdict(&jobs[i]);
        }
        keys++;
    } while (totals[uses - 1] < 1e6 * (double)milliseconds);

    for (size_t i = 0; i < uses; i++)
        totals[i] /= keys;
    free(jobs);
}
