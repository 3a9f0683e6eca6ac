/* ecjet-bench multibuffer: libecjet's batches against crypto_mb, which works eight at a time. */
#include "commands.h"
#include "crypto_mb.h"
#include "support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { ITEMS = 64 };

typedef struct {
    const char *name, *prefix;
    size_t size;
    mb_operation first, last;
} shared_curve;

static const shared_curve shared_curves[] = {
    {"P-256", "nistp256", 32, MB_SIGN, MB_AGREE},   {"P-384", "nistp384", 48, MB_SIGN, MB_AGREE},
    {"P-521", "nistp521", 66, MB_SIGN, MB_AGREE},   {"X25519", "x25519", 32, MB_AGREE, MB_AGREE},
    {"Ed25519", "ed25519", 32, MB_SIGN, MB_VERIFY},
};

static const char *const operation_names[] = {"sign", "verify", "ecdh"};

/* Every item has keys of its own. */
typedef struct {
    const ecjet_curve *curve;
    mb_function rival;
    ecjet_private_key secrets[ITEMS];
    ecjet_public_key points[ITEMS];
    uint8_t digests[ITEMS][MB_DIGEST_SIZE], out[ITEMS][ECJET_MAX_SIGNATURE_SIZE];
    ecjet_sign_item signing[ITEMS];
    ecjet_verify_item verifying[ITEMS];
    ecjet_agree_item agreeing[ITEMS];
    mb_item theirs[ITEMS];
} contest;

static bool run_ours(contest *c, mb_operation operation)
{
    if (operation == MB_SIGN)
        return ecjet_sign_batch(c->signing, ITEMS, ECJET_SIGNATURE_FIXED, NULL, 1) == ECJET_OK;
    if (operation == MB_VERIFY)
        return ecjet_verify_batch(c->verifying, ITEMS, ECJET_SIGNATURE_FIXED, 1) == ECJET_OK;
    return ecjet_agree_batch(c->agreeing, ITEMS, NULL, 1) == ECJET_OK;
}

static bool run_theirs(contest *c)
{
    bool succeeded = true;

    for (size_t i = 0; i < ITEMS; i += MB_WIDTH)
        succeeded &= mb_run(&c->rival, &c->theirs[i]);
    return succeeded;
}

static void renew_items(contest *c)
{
    const mb_operation operation = c->rival.operation;

    for (size_t i = 0; i < ITEMS; i++)
        require(ecjet_private_key_generate(&c->secrets[i], c->curve, NULL) == ECJET_OK &&
                    ecjet_public_key_derive(&c->points[i], &c->secrets[i], NULL) == ECJET_OK &&
                    getrandom(c->digests[i], MB_DIGEST_SIZE, 0) == MB_DIGEST_SIZE,
                "make an item");
    for (size_t i = 0; i < ITEMS; i++) {
        const size_t next = (i + 1) % ITEMS;

        c->signing[i] = (ecjet_sign_item){&c->secrets[i], c->digests[i],    MB_DIGEST_SIZE,
                                          c->out[i],      sizeof c->out[i], 0,
                                          ECJET_OK};
        c->verifying[i] = (ecjet_verify_item){&c->points[i], c->digests[i],     MB_DIGEST_SIZE,
                                              c->out[i],     2 * c->rival.size, ECJET_OK};
        c->agreeing[i] = (ecjet_agree_item){
            &c->secrets[i], &c->points[next], c->out[i], sizeof c->out[i], 0, ECJET_OK};
        mb_fill(&c->theirs[i], &c->rival, &c->secrets[i],
                &c->points[operation == MB_AGREE ? next : i], &c->secrets[next], c->digests[i]);
    }
    if (operation != MB_VERIFY)
        return;
    require(run_ours(c, MB_SIGN), "sign");
    for (size_t i = 0; i < ITEMS; i++)
        memcpy(c->theirs[i].signature, c->out[i], sizeof c->out[i]);
}

static void check_results(contest *c)
{
    if (c->rival.operation == MB_AGREE) {
        for (size_t i = 0; i < ITEMS; i++)
            require(memcmp(c->out[i], c->theirs[i].shared, c->rival.size) == 0, "agree on ECDH");
    } else if (c->rival.operation == MB_VERIFY) {
        c->digests[0][0] ^= 1;
        c->theirs[0].digest[c->rival.size - 1] ^= 1;
        require(!run_ours(c, MB_VERIFY) && !mb_run(&c->rival, c->theirs),
                "refuse a forged signature");
    } else {
        require(run_ours(c, MB_VERIFY), "verify libecjet's signatures");
        for (size_t i = 0; i < ITEMS; i++)
            c->verifying[i].signature = c->theirs[i].signature;
        require(run_ours(c, MB_VERIFY), "verify crypto_mb's signatures");
    }
}

static void print_row(contest *c, const char *curve, const options *given)
{
    static double own[MAX_ROUNDS], rival[MAX_ROUNDS], ratios[MAX_ROUNDS];

    for (size_t round = 0; round < given->rounds; round++) {
        double ours = 0, theirs = 0, items = 0;

        while (ours < 1e6 * (double)given->milliseconds) {
            renew_items(c);
            const double start = cpu_nanoseconds();
            require(run_ours(c, c->rival.operation), "run libecjet's batch");
            const double middle = cpu_nanoseconds();
            require(run_theirs(c), "run crypto_mb, which needs AVX-512 IFMA");
            theirs += cpu_nanoseconds() - middle;
            ours += middle - start;
            items += ITEMS;
            check_results(c);
        }
        own[round] = ours / items / 1000;
        rival[round] = theirs / items / 1000;
        ratios[round] = theirs / ours;
    }
    printf(given->json
               ? "{\"curve\": \"%s\", \"op\": \"%s\", \"us\": %.3f, \"crypto_mb_us\": %.3f, "
                 "\"vs_crypto_mb\": %.3f}\n"
               : "%-8s %-7s %9.2f %10.2f %12.2fx\n",
           curve, operation_names[c->rival.operation], median(own, given->rounds),
           median(rival, given->rounds), median(ratios, given->rounds));
    fflush(stdout);
}

static const shared_curve *find_shared(const char *name)
{
    const ecjet_curve *wanted, *each;

    if (ecjet_curve_find(&wanted, name) == ECJET_OK)
        for (size_t i = 0; i < COUNT_OF(shared_curves); i++)
            if (ecjet_curve_find(&each, shared_curves[i].name) == ECJET_OK && each == wanted)
                return &shared_curves[i];
    quit(EXIT_USAGE, "libecjet and crypto_mb share no curve '%s'", name);
}

void run_multibuffer(const options *given)
{
    static contest c;
    const size_t count = given->curves.count > 0 ? given->curves.count : COUNT_OF(shared_curves);
    const shared_curve *curves[MAX_WORDS];

    if (given->library_count != 1)
        quit(EXIT_USAGE, "give crypto_mb, and no other library, as NAME=PATH");
    for (size_t i = 0; i < count; i++)
        curves[i] =
            find_shared(given->curves.count > 0 ? given->curves.words[i] : shared_curves[i].name);
    for (size_t i = 0; i < given->libraries->settings.count; i++)
        putenv(given->libraries->settings.words[i]);
    void *library = dlopen(given->libraries->path, RTLD_LAZY);
    if (library == NULL)
        quit(EXIT_FAILED, "cannot load %s", dlerror());

    if (!given->json)
        printf("%-8s %-7s %9s %10s %13s\n", "curve", "op", "us/item", "crypto_mb", "vs crypto_mb");
    for (size_t i = 0; i < count; i++) {
        require(ecjet_curve_find(&c.curve, curves[i]->name) == ECJET_OK, "find a curve");
        for (mb_operation operation = curves[i]->first; operation <= curves[i]->last; operation++) {
            c.rival = mb_find(library, curves[i]->prefix, operation, curves[i]->size);
            print_row(&c, curves[i]->name, given);
        }
    }
}
