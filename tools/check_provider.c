/* ecjet-check: whether the OpenSSL configuration in force really leads to the ecjet provider. */
#include <openssl/crypto.h>
#include <openssl/err.h>

#include "options.h"
#include "overrides.h"
#include "settings.h"
#include "trial.h"

#include <stdlib.h>

static const char usage[] =
    "Usage: ecjet-check [FILE]\n"
    "       ecjet-check --version\n"
    "Checks that an OpenSSL configuration turns the ecjet provider on. The default is the\n"
    "one in force: OPENSSL_CONF, or else the system's. Exits with 1, and why, if not.\n";

static int fail(const char *path, const char *reason)
{
    fprintf(stderr, "ecjet is not in use with %s: %s.\n", path, reason);
    ERR_print_errors_fp(stderr);
    return EXIT_FAILURE;
}

static int check(const char *path, CONF *file)
{
    static trial result;

    if (file == NULL || NCONF_load(file, path, NULL) <= 0)
        return fail(path, "OpenSSL cannot read that file");
    const char *overridden = find_override(path, file);
    if (overridden != NULL) {
        fprintf(stderr,
                "%s overrides '%s' in the file that it includes, and so that file's policy. "
                "Run ecjet-config again.\n",
                path, overridden);
        return EXIT_FAILURE;
    }
    try_configuration(&result, file);
    if (result.verdict != ECJET_IN_USE)
        fail(path, result.text);
    else
        printf("ecjet %s is in use with %s on %s; %s.\n", result.text, path,
               OpenSSL_version(OPENSSL_VERSION), result.backends);
    if (activates(file, "ecjet"))
        fprintf(stderr,
                "Note: %s lists ecjet among its providers, which can put the default provider "
                "ahead of one for hardware. A file from ecjet-config does not.\n",
                path);
    return result.verdict != ECJET_IN_USE;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-'))
        return answer_option(argv[1], "ecjet-check", usage);
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);

    char *in_force = CONF_get1_default_config_file();
    CONF *file = NCONF_new(NULL);
    const int status =
        in_force != NULL ? check(argc == 2 ? argv[1] : in_force, file) : EXIT_FAILURE;

    NCONF_free(file);
    OPENSSL_free(in_force);
    return status;
}
