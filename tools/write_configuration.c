/*
 * ecjet-config: prints an OpenSSL configuration that includes a base and then loads ecjet. It only
 * adds a module to the base's first section, so whatever the base says now or later stays in force.
 */
#include <openssl/crypto.h>
#include <openssl/err.h>

#include "options.h"
#include "settings.h"
#include "trial.h"

#include <ctype.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
    "Usage: ecjet-config [MODULE [BASE]]\n"
    "       ecjet-config --base BASE\n"
    "       ecjet-config --version\n"
    "Prints an OpenSSL configuration that includes BASE and turns on the provider in the\n"
    "file MODULE. The defaults are the system's configuration and the installed module.\n";

static _Noreturn void refuse(const char *path, const char *reason)
{
    fprintf(stderr, "ecjet-config: %s %s\n", path, reason);
    ERR_print_errors_fp(stderr);
    exit(EXIT_FAILURE);
}

static char *joined(const char *folder, const char *name)
{
    char *path = NULL;

    if (folder == NULL || asprintf(&path, "%s/%s", folder, name) < 0)
        refuse(name, "has no absolute path");
    return path;
}

/* Links stay unresolved, so that the path follows an upgrade that moves them. */
static const char *absolute(const char *path)
{
    return *path == '/' ? path : joined(getcwd((char[FILENAME_MAX]){""}, FILENAME_MAX), path);
}

/* The module is found from this program's own place, so that an installation can be moved. */
static const char *installed_module(void)
{
    char self[FILENAME_MAX];
    const char *path =
        joined(realpath("/proc/self/exe", self) != NULL ? dirname(self) : NULL, ECJET_MODULE_PATH);
    const char *resolved = realpath(path, NULL);

    return resolved != NULL ? resolved : path;
}

static bool is_file(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Writes a name or a value so that OpenSSL reads the same text back. */
static void print_text(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    for (const char *c = text; *c != '\0'; c++) {
        if (*c == '\n' || *c == '\r')
            refuse(text, "has a line break in its name");
        fprintf(out, isalnum((unsigned char)*c) || strchr("/._+-", *c) != NULL ? "%c" : "\\%c", *c);
    }
    fputs(after, out);
}

/* OpenSSL skips this mark in its main file alone. */
static bool has_byte_order_mark(const char *path)
{
    BIO *file = BIO_new_file(path, "rb");
    char start[3] = "";

    BIO_read(file, start, sizeof start);
    BIO_free(file);
    return memcmp(start, "\xef\xbb\xbf", sizeof start) == 0;
}

/* Returns the section to add ecjet to, or null if the base has none. */
static const char *read_base(const char *path)
{
    CONF *base = NCONF_new(NULL);

    if (base == NULL || !is_file(path) || NCONF_load(base, path, NULL) <= 0)
        refuse(path, "is not a readable OpenSSL configuration");
    ERR_clear_error();
    if (has_byte_order_mark(path))
        refuse(path,
               "starts with a byte order mark, which OpenSSL cannot include; save it without");
    if (is_set_up_for_fips(base))
        refuse(path, "is set up for FIPS, and ecjet is not FIPS-validated");
    if (activates(base, NULL) && !activates(base, "default"))
        refuse(path, "leaves out the default provider, which ecjet needs");
    if (init_section(base) != NULL && NCONF_get_section(base, init_section(base)) == NULL)
        refuse(path, "does not have the section that its openssl_conf names");
    return init_section(base);
}

/* `base` may be null. An openssl_conf of ours stands first, so that one which it gains wins. */
static char *compose(const char *module, const char *base)
{
    const char *init = base != NULL ? read_base(base) : NULL;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);

    if (out == NULL)
        refuse(module, "cannot be configured, for want of memory");
    fputs("# Made by ecjet-config. Make it again if the included file changes its openssl_conf.\n",
          out);
    if (init == NULL)
        fputs("[default]\nopenssl_conf = ecjet_init\n", out);
    if (base != NULL)
        print_text(out, ".include ", base, "\n");
    print_text(out, "\n[", init != NULL ? init : "ecjet_init", "]\necjet = ecjet_provider\n");
    print_text(out, "\n[ecjet_provider]\npath = ", module, "\n");
    fclose(out);
    return text;
}

static int print_configuration(const char *module, const char *base)
{
    static trial result;

    if (!is_file(module))
        refuse(module, "is not a file");
    if (!is_ecjet_module(module))
        refuse(module, "is not the ecjet provider");

    const char *text = compose(module, base), *subject = base != NULL ? base : module;
    const CONF *file = parse_configuration(text);
    if (file == NULL)
        refuse(subject, "gives a configuration that OpenSSL cannot read");
    try_configuration(&result, file);
    if (result.verdict != ECJET_IN_USE)
        fprintf(stderr, "ecjet-config: ecjet would not be in use with %s: %s\n", subject,
                result.text);
    if (result.verdict == ECJET_NOT_IN_USE) {
        ERR_print_errors_fp(stderr);
        return EXIT_FAILURE;
    }
    return fputs(text, stdout) < 0 || fflush(stdout) != 0;
}

int main(int argc, char **argv)
{
    const bool has_only_base = argc == 3 && strcmp(argv[1], "--base") == 0;

    if (argc > 3 || (argc > 1 && argv[1][0] == '-' && !has_only_base))
        return answer_option(argv[1], "ecjet-config", usage);
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);

    const char *module = argc > 1 && !has_only_base ? absolute(argv[1]) : installed_module();
    if (argc == 3)
        return print_configuration(module, absolute(argv[2]));
    /* A system may have no configuration at all. */
    const char *system = joined(OPENSSL_info(OPENSSL_INFO_CONFIG_DIR), "openssl.cnf");
    return print_configuration(module, access(system, F_OK) == 0 ? system : NULL);
}
