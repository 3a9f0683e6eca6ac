/* ecjet-check: whether the OpenSSL configuration in force really leads to the ecjet provider. */
#include <openssl/conf.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *configuration;

static _Noreturn __attribute__((format(printf, 1, 2))) void fail(const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "ecjet is not in use with %s: ", configuration);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs(".\n", stderr);
    ERR_print_errors_fp(stderr);
    exit(EXIT_FAILURE);
}

static int note_if_ecjet(OSSL_PROVIDER *candidate, void *found)
{
    const char *name = "";
    OSSL_PARAM asked[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, &name, 0), OSSL_PARAM_END};

    if (OSSL_PROVIDER_get_params(candidate, asked) && strcmp(name, "ecjet") == 0)
        *(OSSL_PROVIDER **)found = candidate;
    return 1;
}

/* OpenSSL drops the errors of a module that fails to load, so this loads it once more. */
static _Noreturn void explain_absence(const CONF *file)
{
    const char *value = NCONF_get_string(file, NULL, "openssl_conf");

    for (const char *const *name = (const char *[]){"providers", "ecjet", "module", NULL};
         value != NULL && *name != NULL; name++)
        value = NCONF_get_string(file, value, *name);
    ERR_clear_error();
    if (value != NULL && OSSL_PROVIDER_try_load(NULL, value, 1) == NULL)
        fail("the module %s failed to load", value);
    fail("it does not activate the provider");
}

/* Programs load the file with flags that hide its errors. Those stay queued here, for fail(). */
static OSSL_PROVIDER *load(void)
{
    CONF *file = NCONF_new(NULL);
    OSSL_PROVIDER *found = NULL;

    if (file == NULL || NCONF_load(file, configuration, NULL) <= 0)
        fail("OpenSSL cannot read that file");
    ERR_clear_error();
    if (CONF_modules_load(file, NULL, 0) <= 0)
        fail("OpenSSL cannot apply that file");
    OSSL_PROVIDER_do_all(NULL, note_if_ecjet, &found);
    if (found == NULL)
        explain_absence(file);
    NCONF_free(file);
    if (EVP_default_properties_is_fips_enabled(NULL))
        fail("it asks for fips=yes, which ecjet never answers");
    if (!OSSL_PROVIDER_available(NULL, "default"))
        fail("it does not activate the default provider too, which ecjet needs");
    return found;
}

static void require_choice(const char *algorithm, const OSSL_PROVIDER *chosen,
                           const OSSL_PROVIDER *ecjet)
{
    if (chosen != ecjet)
        fail("%s comes from the provider '%s'; default_properties needs ?provider=ecjet", algorithm,
             chosen != NULL ? OSSL_PROVIDER_get0_name(chosen) : "(none)");
}

static void check_choices(const OSSL_PROVIDER *ecjet)
{
    EVP_KEYMGMT *keys = EVP_KEYMGMT_fetch(NULL, "EC", NULL);
    EVP_SIGNATURE *ecdsa = EVP_SIGNATURE_fetch(NULL, "ECDSA", NULL);
    EVP_KEYEXCH *ecdh = EVP_KEYEXCH_fetch(NULL, "ECDH", NULL);

    require_choice("EC", keys != NULL ? EVP_KEYMGMT_get0_provider(keys) : NULL, ecjet);
    require_choice("ECDSA", ecdsa != NULL ? EVP_SIGNATURE_get0_provider(ecdsa) : NULL, ecjet);
    require_choice("ECDH", ecdh != NULL ? EVP_KEYEXCH_get0_provider(ecdh) : NULL, ecjet);
    EVP_KEYMGMT_free(keys);
    EVP_SIGNATURE_free(ecdsa);
    EVP_KEYEXCH_free(ecdh);
}

/* ecjet makes a key and signs, and the default provider verifies. */
static bool signs_correctly(void)
{
    static const unsigned char digest[32] = {1};
    unsigned char signature[80];
    size_t size = sizeof signature;
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    EVP_PKEY_CTX *signer = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    EVP_PKEY_CTX *verifier = EVP_PKEY_CTX_new_from_pkey(NULL, key, "provider=default");
    const bool works = key != NULL && EVP_PKEY_sign_init(signer) == 1 &&
                       EVP_PKEY_sign(signer, signature, &size, digest, sizeof digest) == 1 &&
                       EVP_PKEY_verify_init(verifier) == 1 &&
                       EVP_PKEY_verify(verifier, signature, size, digest, sizeof digest) == 1;

    EVP_PKEY_CTX_free(signer);
    EVP_PKEY_CTX_free(verifier);
    EVP_PKEY_free(key);
    return works;
}

int main(int argc, char **argv)
{
    const char *version = "", *backend = "";
    OSSL_PARAM asked[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, &version, 0),
                          OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &backend, 0),
                          OSSL_PARAM_END};

    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        const bool wants_help = strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "--help") == 0;

        fputs(
            "Usage: ecjet-check [FILE]\n"
            "Checks that an OpenSSL configuration turns the ecjet provider on. The default is the\n"
            "one in force: OPENSSL_CONF, or else the system's. Exits with 1, and why, if not.\n",
            wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    configuration = argc == 2 ? argv[1] : CONF_get1_default_config_file();
    if (configuration == NULL)
        return EXIT_FAILURE;

    OSSL_PROVIDER *ecjet = load();
    check_choices(ecjet);
    if (!signs_correctly() || !OSSL_PROVIDER_get_params(ecjet, asked))
        fail("the provider is chosen, but a test signature failed");
    printf("ecjet %s is in use with %s on %s; %s.\n", version, configuration,
           OpenSSL_version(OPENSSL_VERSION), backend);
    return 0;
}
