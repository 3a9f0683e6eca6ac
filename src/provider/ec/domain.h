/* The curves that the provider serves, each as the default provider knows it. */
#ifndef ECJET_PROVIDER_EC_DOMAIN_H
#define ECJET_PROVIDER_EC_DOMAIN_H

#include "curves/curve.h"
#include "provider/provider.h"

enum { ECJET_POINT_LIMIT = 1 + 2 * sizeof(ecjet_element), ECJET_DOMAIN_NUMBERS = 4 };

/* It is made at a curve's first use, never changes, and lasts as long as the provider. */
typedef struct ecjet_domain {
    const ecjet_curve *curve;
    const ecjet_backend *backend;
    /*
     * A stock key with default options, whose point is the generator. It stands in for a real key
     * wherever only the curve matters.
     */
    void *sample;
    uint8_t seed[32];
    size_t seed_size;
    /* The sizes that OpenSSL asks of every new key. One that this OpenSSL lacks is unmodified. */
    OSSL_PARAM numbers[ECJET_DOMAIN_NUMBERS + 1];
    int values[ECJET_DOMAIN_NUMBERS];
    struct ecjet_domain *next;
} ecjet_domain;

/*
 * Returns the domain for a parameter that names a group, or null if ecjet does not serve that curve
 * or the parameter is null. Raises no error. Safe from any thread.
 */
const ecjet_domain *ecjet_domain_named(ecjet_binding *binding, const OSSL_PARAM *name);

void ecjet_ec_free_domains(ecjet_binding *binding);

/* Returns whether these parameters leave a named curve's key with default options. */
bool ecjet_are_default_options(const OSSL_PARAM params[]);

/* Returns whether these parameters give no seed, or the curve's own. */
bool ecjet_keep_seed(const OSSL_PARAM params[], const ecjet_domain *domain);

/* Returns whether a stock key on this curve has the sample's group: its options and its seed. */
bool ecjet_has_default_group(const ecjet_stock_keymgmt *stock, void *stock_key,
                             const ecjet_domain *domain);

/* Answers a request that is only for the domain's numbers, or does nothing and returns false. */
bool ecjet_tell_numbers(const ecjet_domain *domain, OSSL_PARAM params[]);

#endif
