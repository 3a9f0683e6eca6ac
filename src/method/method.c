/*
 * ecjet's EC_METHOD: a copy of OpenSSL's generic one with hooks replaced. There is one for all
 * prime curves and one for all binary curves, because OpenSSL takes groups and points of different
 * methods for incompatible.
 */
#include "method/install.h"

#include "method/group.h"
#include "method/point.h"
#include "method/settings.h"

static ecjet_method prime = {.once = CRYPTO_ONCE_STATIC_INIT};

static void derive(EC_METHOD *method)
{
    ecjet_apply_settings();
    *method = *ecjet_generic_method(method);
    ecjet_install_group_hooks(method);
    ecjet_install_point_hooks(method);
    ecjet_install_mul_hooks(method);
    ecjet_install_key_hooks(method);
    ecjet_install_ecdsa_hooks(method);
}

static void derive_prime(void)
{
    derive(&prime.method);
}

/* `initialise` takes no argument, so every caller first offers the same generic method. */
static const EC_METHOD *stand_in(ecjet_method *derived, const EC_METHOD *generic,
                                 void (*initialise)(void))
{
    if (ecjet_generic_method(&derived->method) == NULL)
        __atomic_store_n(&derived->generic, generic, __ATOMIC_RELAXED);
    return CRYPTO_THREAD_run_once(&derived->once, initialise) ? &derived->method : NULL;
}

const EC_METHOD *ecjet_prime_method(const EC_METHOD *generic)
{
    return stand_in(&prime, generic, derive_prime);
}

#ifndef OPENSSL_NO_EC2M
static ecjet_method binary = {.once = CRYPTO_ONCE_STATIC_INIT};

static void derive_binary(void)
{
    derive(&binary.method);
    ecjet_install_binary_hooks(&binary.method);
}

const EC_METHOD *ecjet_binary_method(const EC_METHOD *generic)
{
    return stand_in(&binary, generic, derive_binary);
}
#endif
