/* ecjet-bench batch: libecjet's batches against its single calls and a libcrypto's EVP calls. */
#include "commands.h"
#include "keys.h"
#include "operations.h"
#include "support.h"
#include "worker.h"

#include <ecjet/ecjet.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { DIGEST_SIZE = 32, KEY_LIMIT = 1024 };

typedef struct {
    uint8_t digest[DIGEST_SIZE], signature[ECJET_MAX_SIGNATURE_SIZE], secret[ECJET_MAX_SECRET_SIZE];
} buffers;

/* Item i has key i, up to KEY_LIMIT keys. Only to reverify, all have one prepared key. */
typedef struct {
    const ecjet_curve *curve;
    size_t count, key_count;
    ecjet_private_key private_keys[KEY_LIMIT];
    ecjet_public_key public_keys[KEY_LIMIT];
    ecjet_public_key prepared;
    void *table;
    ecjet_signature_format format;
    buffers *data;
    ecjet_sign_item *signing;
    ecjet_verify_item *verifying;
    ecjet_agree_item *agreeing;
} workload;

static void check(ecjet_status status)
{
    if (status != ECJET_OK)
        quit(EXIT_FAILED, "libecjet: %s", ecjet_status_message(status));
}

/* With no threads, these make single calls. */

static void sign_all(workload *w, unsigned threads)
{
    if (threads > 0)
        check(ecjet_sign_batch(w->signing, w->count, w->format, NULL, threads));
    for (ecjet_sign_item *i = w->signing; threads == 0 && i < w->signing + w->count; i++)
        check(ecjet_sign(i->out, i->capacity, &i->size, i->key, i->digest, i->digest_size,
                         w->format, NULL));
}

static void verify_all(workload *w, unsigned threads)
{
    if (threads > 0)
        check(ecjet_verify_batch(w->verifying, w->count, w->format, threads));
    for (ecjet_verify_item *i = w->verifying; threads == 0 && i < w->verifying + w->count; i++)
        check(ecjet_verify(i->key, i->digest, i->digest_size, i->signature, i->signature_size,
                           w->format));
}

static void agree_all(workload *w, unsigned threads)
{
    if (threads > 0)
        check(ecjet_agree_batch(w->agreeing, w->count, NULL, threads));
    for (ecjet_agree_item *i = w->agreeing; threads == 0 && i < w->agreeing + w->count; i++)
        check(ecjet_agree(i->out, i->capacity, &i->size, i->key, i->peer, NULL));
}

static void share_prepared_key(workload *w)
{
    const size_t size = ecjet_table_size(w->curve);

    free(w->table);
    w->table = allocate(1, size);
    check(ecjet_public_key_prepare(&w->prepared, w->public_keys, w->table, size));
    for (size_t i = 0; i < w->count; i++) {
        w->signing[i].key = w->private_keys;
        w->verifying[i].key = &w->prepared;
    }
}

static const struct {
    const char *name;
    void (*run)(workload *, unsigned threads);
    void (*set_up)(workload *); /* or null */
} batch_operations[] = {
    {"sign", sign_all, NULL},
    {"verify", verify_all, NULL},
    {"reverify", verify_all, share_prepared_key},
    {"ecdh", agree_all, NULL},
};

/* New signatures, so that the branch predictor cannot learn a verification. */
static void renew_signatures(workload *w, unsigned threads)
{
    sign_all(w, threads);
    for (size_t i = 0; i < w->count; i++)
        w->verifying[i].signature_size = w->signing[i].size;
}

static void fill(workload *w, const ecjet_curve *curve)
{
    w->curve = curve;
    w->format = curve_abilities(ecjet_curve_name(curve)) == IS_WEIERSTRASS ? ECJET_SIGNATURE_DER
                                                                           : ECJET_SIGNATURE_FIXED;
    for (size_t i = 0; i < w->key_count; i++) {
        check(ecjet_private_key_generate(&w->private_keys[i], curve, NULL));
        check(ecjet_public_key_derive(&w->public_keys[i], &w->private_keys[i], NULL));
    }
    for (size_t i = 0; i < w->count; i++) {
        const ecjet_private_key *own = &w->private_keys[i % w->key_count];
        buffers *b = &w->data[i];

        if (getrandom(b->digest, DIGEST_SIZE, 0) != DIGEST_SIZE)
            quit(EXIT_FAILED, "cannot draw a digest");
        w->signing[i] = (ecjet_sign_item){.key = own,
                                          .digest = b->digest,
                                          .digest_size = DIGEST_SIZE,
                                          .out = b->signature,
                                          .capacity = sizeof b->signature};
        w->verifying[i] = (ecjet_verify_item){.key = &w->public_keys[i % w->key_count],
                                              .digest = b->digest,
                                              .digest_size = DIGEST_SIZE,
                                              .signature = b->signature};
        w->agreeing[i] = (ecjet_agree_item){.key = own,
                                            .peer = &w->public_keys[(i + 1) % w->key_count],
                                            .out = b->secret,
                                            .capacity = sizeof b->secret};
    }
}

/* Nanoseconds an item. Several threads need the wall clock. */
static double time_items(workload *w, size_t operation, unsigned threads, const options *given)
{
    double (*clock)(void) = given->threads > 1 ? wall_nanoseconds : cpu_nanoseconds;
    double spent = 0, done = 0;

    do {
        if (batch_operations[operation].run == verify_all)
            renew_signatures(w, (unsigned)given->threads);
        const double start = clock();
        batch_operations[operation].run(w, threads);
        spent += clock() - start;
        done += (double)w->count;
    } while (spent < 1e6 * (double)given->milliseconds);
    return spent / done;
}

static void print_row(workload *w, const char *curve, size_t operation, const worker *stock,
                      const options *given)
{
    static double own[MAX_ROUNDS], vs_stock[MAX_ROUNDS], vs_single[MAX_ROUNDS], vs_one[MAX_ROUNDS];
    const char *name = batch_operations[operation].name;
    const size_t rounds = given->rounds;

    if (batch_operations[operation].set_up != NULL)
        batch_operations[operation].set_up(w);
    for (size_t i = 0; i < rounds; i++) {
        const double theirs =
            worker_operation_time(stock, operation_find(name), given->milliseconds);

        own[i] = time_items(w, operation, (unsigned)given->threads, given);
        vs_stock[i] = theirs / own[i];
        vs_single[i] = time_items(w, operation, 0, given) / own[i];
        vs_one[i] = given->threads > 1 ? time_items(w, operation, 1, given) / own[i] : 1;
    }
    printf(given->json ? "{\"curve\": \"%s\", \"op\": \"%s\", \"items\": %zu, \"threads\": %zu, "
                         "\"us\": %.3f, \"vs_stock\": %.3f, \"vs_single\": %.3f, "
                         "\"vs_one_thread\": %.3f}\n"
                       : "%-16s %-8s %7zu %7zu %9.2f %9.2fx %9.2fx %13.2fx\n",
           curve, name, w->count, given->threads, median(own, rounds) / 1000,
           median(vs_stock, rounds), median(vs_single, rounds), median(vs_one, rounds));
    fflush(stdout);
}

static size_t list_curves(const ecjet_curve **curves, const word_list *names)
{
    size_t count = 0;

    for (; count < names->count; count++)
        if (ecjet_curve_find(&curves[count], names->words[count]) != ECJET_OK)
            quit(EXIT_USAGE, "libecjet has no curve '%s'", names->words[count]);
    while (names->count == 0 && (curves[count] = ecjet_curve_at(count)) != NULL)
        count++;
    return count;
}

void run_batch(const options *given)
{
    static workload w;
    const ecjet_curve *curves[MAX_WORDS];
    const size_t curve_count = list_curves(curves, &given->curves);
    options with_stock = *given;
    team workers;

    if (given->library_count > 1)
        quit(EXIT_USAGE, "batch compares with one library");
    if (given->library_count == 0)
        with_stock.libraries[with_stock.library_count++] =
            (library_spec){.name = "stock", .path = beside_program("../stock/lib/libcrypto.so")};
    with_stock.curves.count = 0;
    team_start(&workers, &with_stock);
    w.count = given->items;
    w.key_count = w.count < KEY_LIMIT ? w.count : KEY_LIMIT;
    w.data = allocate(w.count, sizeof *w.data);
    w.signing = allocate(w.count, sizeof *w.signing);
    w.verifying = allocate(w.count, sizeof *w.verifying);
    w.agreeing = allocate(w.count, sizeof *w.agreeing);

    if (!given->json)
        printf("%-16s %-8s %7s %7s %9s %10s %10s %14s\n", "curve", "op", "items", "threads",
               "us/item", "vs stock", "vs single", "vs one thread");
    for (size_t c = 0; c < curve_count; c++) {
        if (given->curves.count > 0)
            team_select_curve(&workers, ecjet_curve_name(curves[c]));
        else if (!team_try_curve(&workers, ecjet_curve_name(curves[c])))
            continue;
        fill(&w, curves[c]);
        for (size_t i = 0; i < COUNT_OF(batch_operations); i++)
            if (operation_suits(operation_find(batch_operations[i].name),
                                ecjet_curve_name(curves[c])))
                print_row(&w, ecjet_curve_name(curves[c]), i, workers.members, given);
    }
    team_stop(&workers);
}
