/*
 * differential provider|patch FIRST COUNT [ORIGIN]
 * Runs COUNT seeded sequences of EVP calls, numbered from FIRST, and prints all that is determined
 * about their results. Given ORIGIN, such as "store", every new key comes from that step.
 */
#include "choice.h"
#include "exceptions.h"
#include "pool.h"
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

static const step *any_step(const step *steps, size_t count)
{
    size_t total = 0;

    for (size_t i = 0; i < count; i++)
        total += steps[i].weight;
    for (size_t left = below(total); left >= steps->weight; steps++)
        left -= steps->weight;
    return steps;
}

static void run_sequence(unsigned long number, const step *only_origin)
{
    /* Even sequences generate nothing, so that every byte of their results is compared. */
    const size_t first_origin = number % 2 == 0;

    printf("sequence %lu\n", number);
    seed_choices(number);
    start_reference(first_origin == 0 || only_origin == origins);
    for (int i = 0; i < STEPS; i++) {
        const step *next = only_origin;

        if (keys_held() >= 2 && !one_in(6))
            next = any_step(uses, COUNT_OF(uses));
        else if (next == NULL)
            next = any_step(origins + first_origin, COUNT_OF(origins) - first_origin);
        printf("step %lu.%d %s\n", number, i, next->name);
        next->run();
    }
}

/* A process for each sequence lets any one be repeated alone. */
static bool run_apart(unsigned long number, const step *only_origin)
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
    const step *only_origin = NULL;
    bool finished = true;

    for (size_t i = 0; argc == 5 && i < COUNT_OF(origins); i++)
        if (strcmp(argv[4], origins[i].name) == 0)
            only_origin = &origins[i];
    if (argc != 4 && only_origin == NULL) {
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
