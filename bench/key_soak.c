/* ecjet-key-soak KEYS CAP: passes keys through the per-key tables from several threads. */
#include "support.h"

#include "schemes/ecdsa.h"
#include "schemes/table_keys.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { THREADS = 4 };

typedef struct {
    pthread_t thread;
    uint64_t first, count, tables, most_bytes;
} soaker;

static const ecjet_backend *backend;

/* Makes the key d G, gives it a table, and has it confirm the x of G + d G. */
static void pass_key(soaker *s, uint64_t secret)
{
    ecjet_claim claim = {.u1 = {{1}}, .u2 = {{1}}, .candidate_count = 1};
    ecjet_table_key tabled;
    ecjet_point key, sum;

    backend->multiply_base(&key, &(ecjet_scalar){{secret}}, NULL);
    backend->multiply_base(&sum, &(ecjet_scalar){{secret + 1}}, NULL);
    backend->to_affine(claim.candidates, NULL, &sum);
    ecjet_key_cache_prepare(ecjet_table_key_of_point(&tabled, backend, &key));

    const ecjet_table_loan loan = ecjet_key_cache_borrow(&tabled);
    const size_t bytes = ecjet_key_cache_size();
    if (ecjet_judge_vartime(backend, &claim, &key, loan.table) != ECJET_MATCH)
        quit(EXIT_FAILED, "a key's verdict is wrong");
    ecjet_key_cache_give_back(loan);
    s->tables += loan.table != NULL;
    s->most_bytes = bytes > s->most_bytes ? bytes : s->most_bytes;
}

static void *soak(void *argument)
{
    soaker *s = argument;

    for (uint64_t i = 0; i < s->count; i++)
        pass_key(s, s->first + i);
    return NULL;
}

static size_t peak_resident_bytes(void)
{
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss << 10;
}

int main(int argc, char **argv)
{
    size_t cap = 0;
    soaker soakers[THREADS];
    size_t keys = 0, tables = 0, most = 0;

    if (argc != 3 || !ecjet_parse_table_memory(&keys, argv[1]) ||
        !ecjet_parse_table_memory(&cap, argv[2]))
        quit(EXIT_FAILED, "usage: ecjet-key-soak KEYS CAP");
    backend = ecjet_backend_for(ecjet_curve_named("P-256"));
    ecjet_key_cache_configure(cap);

    const size_t before = peak_resident_bytes();
    for (size_t i = 0; i < THREADS; i++) {
        soakers[i] = (soaker){.first = 2 + i * keys, .count = (keys + i) / THREADS};
        if (pthread_create(&soakers[i].thread, NULL, soak, &soakers[i]) != 0)
            quit(EXIT_FAILED, "cannot start a thread");
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(soakers[i].thread, NULL);
        tables += soakers[i].tables;
        most = soakers[i].most_bytes > most ? soakers[i].most_bytes : most;
    }
    const size_t growth = peak_resident_bytes() - before;
    printf("%zu keys, %zu with a table; tables held at most %zu of %zu KiB; the process grew by "
           "%zu KiB\n",
           keys, tables, most >> 10, cap >> 10, growth >> 10);
    ecjet_key_cache_flush();
    /* The allocator keeps freed tables in each thread's arena. */
    if (most > cap || ecjet_key_cache_size() != 0 || tables == 0 ||
        growth > THREADS * cap + (2 << 20))
        quit(EXIT_FAILED, "the tables passed their cap, leaked, or were never built");
    return 0;
}
