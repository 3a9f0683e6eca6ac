/*
 * differential provider|patch FIRST COUNT [ORIGIN]
 * Runs COUNT seeded sequences of EVP calls, numbered from FIRST, and prints all that is determined
 * about their results. Given ORIGIN, such as "store", every new key comes from that step. Every
 * third sequence is for X25519 and Ed25519.
 */
#include "choice.h"
#include "exceptions.h"
#include "pool.h"
#include "raw.h"
#include "steps.h"
#include "transcript.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEPS = 70 };

typedef struct {
    const char *name;
    void (*run)(void);
    size_t weight;
} step;

/* Generation is first, so that it is easily left out. */
static const step origins[] = {
    {"generate", step_generate, 6}, {"import", step_import, 4},
    {"decode", step_decode, 4},     {"certificate", step_certificate, 1},
    {"store", step_store, 2},       {"wrap-legacy", step_wrap_legacy, 1},
};

static const step uses[] = {
    {"free", step_free, 1},
    {"duplicate", step_duplicate, 3},
    {"set-point", step_set_point, 5},
    {"set-option", step_set_option, 6},
    {"copy-parameters", step_copy_parameters, 2},
    {"set-default-query", step_set_default_query, 2},
    {"compare", step_compare, 4},
    {"check", step_check, 3},
    {"get-parameters", step_get_parameters, 4},
    {"export", step_export, 2},
    {"encode", step_encode, 5},
    {"sign", step_sign, 7},
    {"verify", step_verify, 9},
    {"verify-often", step_verify_often, 1},
    {"derive", step_derive, 7},
    {"encapsulate", step_encapsulate, 2},
    {"unwrap-legacy", step_unwrap_legacy, 2},
    {"change-legacy", step_change_legacy, 1},
    {"keep-context", step_keep_context, 3},
    {"use-kept-context", step_use_kept_context, 6},
};

static const step raw_origins[] = {
    {"generate", step_generate_raw, 6}, {"import", step_import_raw, 6},
    {"decode", step_decode, 4},         {"certificate", step_certificate, 1},
    {"store", step_store, 2},
};

static const step raw_uses[] = {
    {"free", step_free, 1},
    {"duplicate", step_duplicate, 3},
    {"set-point", step_set_point, 4},
    {"copy-parameters", step_copy_parameters, 1},
    {"set-default-query", step_set_default_query, 2},
    {"compare", step_compare, 3},
    {"check", step_check, 3},
    {"get-parameters", step_get_parameters, 2},
    {"get-halves", step_get_raw_halves, 2},
    {"export", step_export, 2},
    {"encode", step_encode, 4},
    {"eddsa", step_use_eddsa, 12},
    {"fetched-eddsa", step_use_fetched_eddsa, 5},
    {"verify-often", step_verify_eddsa_often, 1},
    {"derive", step_derive, 7},
    {"encapsulate", step_encapsulate, 2},
    {"keep-context", step_keep_context, 2},
    {"use-kept-context", step_use_kept_context, 4},
};

typedef struct {
    const step *steps;
    size_t count;
} step_list;

#define LIST(array) ((step_list){array, COUNT_OF(array)})

static const step *any_step(step_list list)
{
    const step *steps = list.steps;
    size_t total = 0;

    for (size_t i = 0; i < list.count; i++)
        total += steps[i].weight;
    for (size_t left = below(total); left >= steps->weight; steps++)
        left -= steps->weight;
    return steps;
}

/* Returns a list of that one step, or an empty one. */
static step_list step_named(step_list list, const char *name)
{
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(name, list.steps[i].name) == 0)
            return (step_list){&list.steps[i], 1};
    return (step_list){NULL, 0};
}

static void run_sequence(unsigned long number, const char *only_origin)
{
    const bool is_raw = number % 3 == 2;
    step_list makers = is_raw ? LIST(raw_origins) : LIST(origins);

    /* Even sequences generate nothing, so that every byte of their results is compared. */
    if (only_origin != NULL)
        makers = step_named(makers, only_origin);
    else if (number % 2 == 0)
        makers = (step_list){makers.steps + 1, makers.count - 1};

    printf("sequence %lu\n", number);
    seed_choices(number);
    start_reference(step_named(makers, "generate").count > 0);
    if (is_raw)
        start_raw_keys(number / 6 % 2 == 0 ? "X25519" : "ED25519");
    for (int i = 0; makers.count > 0 && i < STEPS; i++) {
        const step_list users = is_raw ? LIST(raw_uses) : LIST(uses);
        const step *next = any_step(keys_held() >= 2 && !one_in(6) ? users : makers);

        printf("step %lu.%d %s\n", number, i, next->name);
        next->run();
    }
}

/* A process for each sequence lets any one be repeated alone. */
static bool run_apart(unsigned long number, const char *only_origin)
{
    int status = -1;
    const pid_t child = fork();

    if (child == 0) {
        run_sequence(number, only_origin);
        exit(0);
    }
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
        printf("sequence %lu ended with wait status %d\n", number, status);
    return status == 0;
}

int main(int argc, char **argv)
{
    const char *only_origin = argc == 5 ? argv[4] : NULL;
    bool finished = true;

    if (argc != 4 && (argc != 5 || step_named(LIST(origins), only_origin).count == 0)) {
        fputs("Usage: differential provider|patch FIRST COUNT [ORIGIN]\n", stderr);
        return 2;
    }

    const unsigned long first = strtoul(argv[2], NULL, 10), count = strtoul(argv[3], NULL, 10);

    for_the_patch = strcmp(argv[1], "patch") == 0;
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a crash loses no line */
    for (unsigned long i = 0; i < count; i++)
        finished &= run_apart(first + i, only_origin);
    return !finished;
}
