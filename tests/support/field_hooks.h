/* The field hooks of a binary group of either library, which no public function calls directly. */
#ifndef ECJET_TESTS_FIELD_HOOKS_H
#define ECJET_TESTS_FIELD_HOOKS_H

#include <openssl/ec.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { HOOK_MUL, HOOK_SQR, HOOK_DIV, HOOK_INV } test_field_hook;

/* Returns the hook's answer. Squaring and inversion ignore b. */
int test_call_field_hook(const EC_GROUP *group, test_field_hook hook, BIGNUM *r, const BIGNUM *a,
                         const BIGNUM *b);

#ifdef __cplusplus
}
#endif

#endif
