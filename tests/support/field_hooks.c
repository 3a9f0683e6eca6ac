#include "method/internals.h"

#include "support/field_hooks.h"

int test_call_field_hook(const EC_GROUP *group, test_field_hook hook, BIGNUM *r, const BIGNUM *a,
                         const BIGNUM *b)
{
    const EC_METHOD *method = group->meth;
    BN_CTX *ctx = BN_CTX_new();
    int answer = 0;

    if (hook == HOOK_MUL || hook == HOOK_DIV)
        answer = (hook == HOOK_MUL ? method->field_mul : method->field_div)(group, r, a, b, ctx);
    else
        answer = (hook == HOOK_SQR ? method->field_sqr : method->field_inv)(group, r, a, ctx);
    BN_CTX_free(ctx);
    return answer;
}
