/*
 * ecjet-config: prints an OpenSSL configuration that includes a base and then turns the provider
 * on. It adds to the sections that the base names, as OpenSSL itself reads it, so the base stays in
 * force.
 */
#include <openssl/conf.h>
#include <openssl/crypto.h>
#include <openssl/err.h>

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static CONF *base;

static _Noreturn void refuse(const char *path, const char *reason)
{
    fprintf(stderr, "ecjet-config: %s %s\n", path, reason);
    ERR_print_errors_fp(stderr);
    exit(EXIT_FAILURE);
}

static STACK_OF(CONF_VALUE) * settings_of(const char *section)
{
    return section != NULL ? NCONF_get_section(base, section) : NULL;
}

/* Unlike NCONF_get_string, this does not fall back on the default section. */
static const char *setting(const char *section, const char *name)
{
    for (int i = 0; i < sk_CONF_VALUE_num(settings_of(section)); i++) {
        const CONF_VALUE *each = sk_CONF_VALUE_value(settings_of(section), i);

        if (strcmp(each->name, name) == 0)
            return each->value;
    }
    return NULL;
}

static bool is_on(const char *value)
{
    static const char *const off[] = {"0", "no", "n", "false", "off"};

    for (size_t i = 0; value != NULL && i < sizeof off / sizeof *off; i++)
        if (strcasecmp(value, off[i]) == 0)
            return false;
    return value != NULL;
}

/* OpenSSL 3.0 ignores the value. */
static bool is_activated(const char *section)
{
    const char *value = setting(section, "activate");

    return OPENSSL_version_major() == 3 && OPENSSL_version_minor() == 0 ? value != NULL
                                                                        : is_on(value);
}

/* Any mention counts, but for the plain ways to turn it off. */
static bool asks_for_fips(const char *properties)
{
    for (const char *at = properties; (at = strcasestr(at, "fips")) != NULL; at++) {
        char value[4] = "";

        if ((at == properties || at[-1] != '-') &&
            (sscanf(at + strlen("fips"), " = %3[a-zA-Z]", value) != 1 ||
             strcasecmp(value, "no") != 0))
            return true;
    }
    return false;
}

/* Whether the base activates the provider with this name, or for null any provider. */
static bool activates(const char *providers, const char *name)
{
    for (int i = 0; i < sk_CONF_VALUE_num(settings_of(providers)); i++) {
        const CONF_VALUE *each = sk_CONF_VALUE_value(settings_of(providers), i);
        const char *identity = setting(each->value, "identity");

        if (is_activated(each->value) &&
            (name == NULL || strcmp(identity != NULL ? identity : each->name, name) == 0))
            return true;
    }
    return false;
}

/* Links stay unresolved, so that the path follows an upgrade that moves them. */
static void print_path(const char *setting_name, const char *path)
{
    char folder[PATH_MAX] = "";

    if (*path != '/' && getcwd(folder, sizeof folder) == NULL)
        refuse(path, "has no absolute path");
    fputs(setting_name, stdout);
    for (const char *const *part = (const char *[]){folder, *path != '/' ? "/" : "", path, NULL};
         *part != NULL; part++)
        for (const char *c = *part; *c != '\0'; c++) {
            if (*c == '\n' || *c == '\r')
                refuse(path, "has a line break in its name");
            printf(isalnum((unsigned char)*c) || strchr("/._+-", *c) != NULL ? "%c" : "\\%c", *c);
        }
    putchar('\n');
}

/* The section that this setting names. If there is none, it is added. */
static const char *section_named_by(const char *section, const char *name, const char *otherwise)
{
    if (setting(section, name) != NULL)
        return setting(section, name);
    printf("\n[%s]\n%s = %s\n", section, name, otherwise);
    return otherwise;
}

static void check_policy(const char *path)
{
    const char *init = setting("default", "openssl_conf");
    const char *providers = setting(init, "providers"), *algorithms = setting(init, "alg_section");
    const char *properties = setting(algorithms, "default_properties");

    properties = properties != NULL ? properties : "";
    if (activates(providers, "fips") || asks_for_fips(properties) ||
        is_on(setting(algorithms, "fips_mode")))
        refuse(path, "is set up for FIPS, and ecjet is not FIPS-validated");
    if (activates(providers, NULL) && !activates(providers, "default"))
        refuse(path, "leaves out the default provider, which ecjet needs");
    if (strcasestr(properties, "provider") != NULL && strstr(properties, "provider=ecjet") == NULL)
        refuse(path,
               "already chooses a provider in default_properties, and a query cannot name two");
}

static void print_additions(const char *module)
{
    const char *init = section_named_by("default", "openssl_conf", "ecjet_init");
    const char *providers = section_named_by(init, "providers", "ecjet_providers");
    const char *algorithms = section_named_by(init, "alg_section", "ecjet_algorithms");
    const char *properties = setting(algorithms, "default_properties");

    /* Activating any provider stops OpenSSL from loading the default one by itself. */
    printf("\n[%s]\necjet = ecjet_provider\n", providers);
    if (!activates(providers, "default"))
        puts("default = ecjet_default\n\n[ecjet_default]\nactivate = 1");
    print_path("\n[ecjet_provider]\nactivate = 1\nmodule = ", module);
    if (properties == NULL || *properties == '\0')
        printf("\n[%s]\ndefault_properties = ?provider=ecjet\n", algorithms);
    else if (strstr(properties, "provider=ecjet") == NULL)
        printf("\n[%s]\ndefault_properties = ${%s::default_properties},?provider=ecjet\n",
               algorithms, algorithms);
}

static bool is_file(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

int main(int argc, char **argv)
{
    char system_path[PATH_MAX];
    const char *path = argc == 3 ? argv[2] : system_path;

    if (argc < 2 || argc > 3 || argv[1][0] == '-') {
        const bool wants_help =
            argc == 2 && (strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "--help") == 0);

        fputs("Usage: ecjet-config MODULE [BASE]\n"
              "Prints an OpenSSL configuration that includes BASE, by default the system's, and "
              "turns\n"
              "on the provider in the file MODULE.\n",
              wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    snprintf(system_path, sizeof system_path, "%s/openssl.cnf",
             OPENSSL_info(OPENSSL_INFO_CONFIG_DIR));
    if (!is_file(argv[1]))
        refuse(argv[1], "is not a file");

    /* A system may have no configuration at all. */
    const bool has_base = argc == 3 || access(path, F_OK) == 0;
    base = NCONF_new(NULL);
    if (base == NULL || (has_base && !is_file(path)) ||
        NCONF_load(base, has_base ? path : "/dev/null", NULL) <= 0)
        refuse(path, "is not a readable OpenSSL configuration");
    ERR_clear_error();
    check_policy(path);
    puts("# Made by ecjet-config. Make it again if the included file changes its providers or "
         "properties.");
    if (has_base)
        print_path(".include ", path);
    print_additions(argv[1]);
    NCONF_free(base);
    return fflush(stdout) != 0;
}
