#include "provider/ec/domain.h"

#include "base/cpu.h"
#include "schemes/keys.h"

#include <stdio.h>
#include <stdlib.h>

static bool has_text(const OSSL_PARAM *param, const char *text)
{
    return param->data_type == OSSL_PARAM_UTF8_STRING && param->data != NULL &&
           strnlen(param->data, param->data_size) == strlen(text) &&
           memcmp(param->data, text, strlen(text)) == 0;
}

/*
 * Off x86-64 ecjet has only portable C, while OpenSSL has assembly for some of these curves, and on
 * any 64-bit machine may be built with C that is tuned for each (enable-ec_nistp_64_gcc_128).
 */
static bool may_be_faster_in_stock(const ecjet_curve *curve)
{
    static const char *const tuned[] = {"secp224r1", "prime256v1", "secp384r1", "secp521r1"};

    for (size_t i = 0; !ECJET_X86_64 && i < sizeof tuned / sizeof *tuned; i++)
        if (strcmp(curve->name, tuned[i]) == 0)
            return true;
    return false;
}

/* Keys on SM2's curve are of another type, and OpenSSL does not know all of ecjet's aliases. */
static const ecjet_curve *curve_named(const OSSL_PARAM *name)
{
    char text[32] = "";

    if (name->data_type != OSSL_PARAM_UTF8_STRING || name->data == NULL ||
        name->data_size >= sizeof text)
        return NULL;
    memcpy(text, name->data, name->data_size);

    const ecjet_curve *curve = ecjet_curve_named(text);
    if (curve == NULL || strcmp(curve->name, "SM2") == 0 || may_be_faster_in_stock(curve) ||
        (strcmp(curve->name, text) != 0 && ecjet_host.EC_curve_nist2nid(text) == NID_undef))
        return NULL;
    return curve;
}

static bool fill_domain(ecjet_domain *d, const ecjet_stock_keymgmt *stock)
{
    static const char *const numbers[ECJET_DOMAIN_NUMBERS] = {
        OSSL_PKEY_PARAM_BITS, OSSL_PKEY_PARAM_SECURITY_BITS, OSSL_PKEY_PARAM_MAX_SIZE,
        "security-category"};
    uint8_t point[ECJET_POINT_LIMIT];
    char name[32];
    const OSSL_PARAM contents[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, strlen(d->curve->name)),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point,
                                ecjet_encoding_size(d->curve, ECJET_FORM_UNCOMPRESSED)),
        OSSL_PARAM_END,
    };
    OSSL_PARAM seed[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_SEED, d->seed, sizeof d->seed),
                         OSSL_PARAM_END};

    snprintf(name, sizeof name, "%s", d->curve->name);
    ecjet_encode_point_vartime(point, d->backend, &d->curve->generator, ECJET_FORM_UNCOMPRESSED);
    for (size_t i = 0; i < ECJET_DOMAIN_NUMBERS; i++)
        d->numbers[i] = (OSSL_PARAM)OSSL_PARAM_int(numbers[i], &d->values[i]);
    if (!stock->import(d->sample, OSSL_KEYMGMT_SELECT_ALL, contents) ||
        !stock->get_params(d->sample, d->numbers) || !stock->get_params(d->sample, seed))
        return false;
    d->seed_size = seed->return_size != OSSL_PARAM_UNMODIFIED ? seed->return_size : 0;
    return true;
}

static void free_domain(ecjet_domain *domain, const ecjet_stock_keymgmt *stock)
{
    stock->free(domain->sample);
    free(domain);
}

/* If this fails, the default provider meets the same error when it is given the real key. */
static ecjet_domain *new_domain(const ecjet_binding *binding, const ecjet_curve *curve)
{
    ecjet_domain *domain = calloc(1, sizeof *domain);

    if (domain == NULL)
        return NULL;
    ecjet_host.ERR_set_mark();
    domain->curve = curve;
    domain->backend = ecjet_backend_for(curve);
    domain->sample = binding->stock->create(binding->provider->stock_context);
    const bool done = domain->sample != NULL && fill_domain(domain, binding->stock);
    ecjet_host.ERR_pop_to_mark();
    if (done)
        return domain;
    free_domain(domain, binding->stock);
    return NULL;
}

/*
 * The domains form a list, to which threads add at the front without a lock. Two that race may both
 * add one curve, which costs only its memory, since domains are compared by their curves.
 */
const ecjet_domain *ecjet_domain_named(ecjet_binding *binding, const OSSL_PARAM *name)
{
    void *first = __atomic_load_n(&binding->state, __ATOMIC_ACQUIRE);
    const ecjet_curve *curve = name != NULL ? curve_named(name) : NULL;
    ecjet_domain *domain = first;

    while (domain != NULL && domain->curve != curve)
        domain = domain->next;
    /* A sample must not take on the program's method, or hold its ENGINE past OpenSSL's end. */
    if (domain != NULL || curve == NULL || ecjet_host_has_key_method() ||
        (domain = new_domain(binding, curve)) == NULL)
        return domain;
    do
        domain->next = first;
    while (!__atomic_compare_exchange_n(&binding->state, &first, domain, false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE));
    return domain;
}

void ecjet_ec_free_domains(ecjet_binding *binding)
{
    for (ecjet_domain *domain = binding->state, *next = NULL; domain != NULL; domain = next) {
        next = domain->next;
        free_domain(domain, binding->stock);
    }
}

static bool is_default_option(const OSSL_PARAM *param)
{
    /* Beside a curve's name, OpenSSL ignores its explicit parameters. */
    static const char *const no_options[] = {
        OSSL_PKEY_PARAM_GROUP_NAME, OSSL_PKEY_PARAM_PUB_KEY,       OSSL_PKEY_PARAM_PRIV_KEY,
        OSSL_PKEY_PARAM_EC_P,       OSSL_PKEY_PARAM_EC_A,          OSSL_PKEY_PARAM_EC_B,
        OSSL_PKEY_PARAM_EC_ORDER,   OSSL_PKEY_PARAM_EC_GENERATOR,  OSSL_PKEY_PARAM_EC_COFACTOR,
        OSSL_PKEY_PARAM_EC_SEED,    OSSL_PKEY_PARAM_EC_FIELD_TYPE,
    };
    static const struct {
        const char *name, *text; /* A null text stands for the number zero. */
    } defaults[] = {
        {OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PKEY_EC_ENCODING_GROUP},
        {OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
         OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED},
        {OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, OSSL_PKEY_EC_GROUP_CHECK_DEFAULT},
        {OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL},
        {OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, NULL},
    };

    for (size_t i = 0; i < sizeof no_options / sizeof *no_options; i++)
        if (strcmp(param->key, no_options[i]) == 0)
            return true;
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++)
        if (strcmp(param->key, defaults[i].name) == 0)
            return defaults[i].text != NULL
                       ? has_text(param, defaults[i].text)
                       : param->data_type == OSSL_PARAM_INTEGER && param->data != NULL &&
                             param->data_size == sizeof(int) && *(const int *)param->data == 0;
    return false;
}

bool ecjet_are_default_options(const OSSL_PARAM params[])
{
    for (; params != NULL && params->key != NULL; params++)
        if (!is_default_option(params))
            return false;
    return true;
}

bool ecjet_keep_seed(const OSSL_PARAM params[], const ecjet_domain *domain)
{
    const OSSL_PARAM *seed = ecjet_host.OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_SEED);

    return seed == NULL || (seed->data_type == OSSL_PARAM_OCTET_STRING && seed->data != NULL &&
                            seed->data_size == domain->seed_size &&
                            memcmp(seed->data, domain->seed, domain->seed_size) == 0);
}

static int has_default_options(const OSSL_PARAM exported[], void *unused)
{
    (void)unused;
    return ecjet_are_default_options(exported);
}

/* Only `export` tells the group's own point format, and only `get_params` a named curve's seed. */
bool ecjet_has_default_group(const ecjet_stock_keymgmt *stock, void *stock_key,
                             const ecjet_domain *domain)
{
    uint8_t bytes[sizeof domain->seed];
    OSSL_PARAM seed[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_SEED, bytes, sizeof bytes),
                         OSSL_PARAM_END};

    ecjet_host.ERR_set_mark();
    const bool done = stock->export(stock_key, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS,
                                    has_default_options, NULL) &&
                      stock->get_params(stock_key, seed);
    ecjet_host.ERR_pop_to_mark();
    seed->data_size = seed->return_size != OSSL_PARAM_UNMODIFIED ? seed->return_size : 0;
    return done && ecjet_keep_seed(seed, domain);
}

static const OSSL_PARAM *number_for(const ecjet_domain *domain, const OSSL_PARAM *asked)
{
    const bool is_int = asked->data_type == OSSL_PARAM_INTEGER && asked->data != NULL &&
                        asked->data_size == sizeof(int);

    return is_int ? ecjet_host.OSSL_PARAM_locate_const(domain->numbers, asked->key) : NULL;
}

bool ecjet_tell_numbers(const ecjet_domain *domain, OSSL_PARAM params[])
{
    const OSSL_PARAM *answers[ECJET_DOMAIN_NUMBERS];
    size_t count = 0;

    for (; params != NULL && params[count].key != NULL; count++)
        if (count == ECJET_DOMAIN_NUMBERS ||
            (answers[count] = number_for(domain, &params[count])) == NULL)
            return false;
    for (size_t i = 0; i < count; i++)
        if (answers[i]->return_size != OSSL_PARAM_UNMODIFIED)
            ecjet_host.OSSL_PARAM_set_int(&params[i], *(const int *)answers[i]->data);
    return true;
}
