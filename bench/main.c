#include "commands.h"
#include "operations.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(const options *);
    unsigned takes;
} commands[] = {
    {"race", run_race, TAKES_LIBRARIES | TAKES_OPS},
    {"lifetime", run_lifetime, TAKES_LIBRARIES | TAKES_USES},
    {"calls", run_calls, TAKES_LIBRARIES | TAKES_CALLS},
    {"batch", run_batch, MAY_TAKE_LIBRARY | TAKES_ITEMS},
    {"multibuffer", run_multibuffer, MAY_TAKE_LIBRARY},
    {"kernels", run_kernels, 0},
};

static void print_help(void)
{
    puts(
        "Usage: ecjet-bench race     [OPTION...] LIBRARY...  time operations through EVP\n"
        "       ecjet-bench lifetime [OPTION...] LIBRARY...  total one key's verifications\n"
        "       ecjet-bench calls    [OPTION...] LIBRARY...  time the calls around the arithmetic\n"
        "       ecjet-bench batch    [OPTION...] [LIBRARY]   time libecjet's batches\n"
        "       ecjet-bench multibuffer [OPTION...] LIBRARY  race them against Intel's crypto_mb\n"
        "       ecjet-bench kernels  [OPTION...]             time ecjet's own kernels\n"
        "\n"
        "A LIBRARY is NAME=PATH[,VARIABLE=VALUE...]: a shared libcrypto, and settings for its\n"
        "environment. A ratio is another library's time over the last library's.\n"
        "\n"
        "Options:\n"
        "  --curves A,B  curves, X25519 and Ed25519 among them (default: prime256v1; for batch "
        "and\n"
        "                kernels, all but those two; for multibuffer, all that both have)\n"
        "  --ops A,B     race: operations; calls: rows, such as dup or dup.decoded (default: all)\n"
        "  --chart FILE  race: also draw the ratios in this SVG file\n"
        "  --uses N      lifetime: verifications by each key (default: 256)\n"
        "  --items N     batch: items in a batch (default: 64)\n"
        "  --threads N   batch: threads (default: 1)\n"
        "  --rounds N    rounds to take the median of (default: 9)\n"
        "  --ms N        milliseconds of timed work in a round (default: 15)\n"
        "  --json        print a JSON array; batch and multibuffer: an object a line\n"
        "\n"
        "Operations of race:");
    for (size_t i = 0; i < operation_count; i++)
        printf("  %-12s  %s\n", operation_name(i), operation_summary(i));
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help();
            return 0;
        }
    }
    if (argc < 2)
        quit(EXIT_USAGE, "give a subcommand");

    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            options given;
            options_parse(&given, argv + 2, commands[i].takes);
            if (given.threads == 1)
                pin_to_one_core();
            commands[i].run(&given);
            if (fflush(stdout) != 0 || ferror(stdout))
                quit(EXIT_FAILED, "cannot write the results");
            return 0;
        }
    }
    quit(EXIT_USAGE, "unknown subcommand '%s'", argv[1]);
}
