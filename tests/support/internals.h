/* A view into OpenSSL's private structures, whose headers are not C++. */
#ifndef ECJET_TESTS_INTERNALS_H
#define ECJET_TESTS_INTERNALS_H

#include <openssl/ec.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The back end that the front end would use for the group, or "stock". */
const char *test_backend_name(const EC_GROUP *group);

/* Makes the group, and copies of it, abort if a multiplication or a scheme falls back to stock. */
void test_forbid_stock(EC_GROUP *group);
/* The same for multiplication alone. */
void test_forbid_stock_mul(EC_GROUP *group);

/* Whether the generic prime code refuses the group. */
int test_leaves_mul_to_stock(const EC_GROUP *group);

/* Prints the members of a group of either library as they are stored. */
void test_print_group(BIO *out, const EC_GROUP *group);

/* The key that the default provider works with. */
EC_KEY *test_provider_key(const EVP_PKEY *key);

/* The private scalar inside the ecjet provider, or null if the default one ever saw the key. */
const void *test_served_secret(const EVP_PKEY *key, size_t *size);

/* Makes the provider see an OpenSSL without its deprecated functions, or with them again. */
void test_hide_deprecated_functions(int hide);

/* A number's words, and the size in bytes of those in use. */
void *test_bignum_words(const BIGNUM *number, size_t *size);

/* X, Y or Z as it is stored. */
const BIGNUM *test_point_coordinate(const EC_POINT *point, int index);

/* As ECDSA's set-up and SM2 call it. The result may keep leading zero words. */
int test_invert_mod_order(const EC_GROUP *group, BIGNUM *r, const BIGNUM *x);

#ifdef __cplusplus
}
#endif

#endif
