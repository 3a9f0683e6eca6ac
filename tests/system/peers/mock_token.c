#include "mock_token.h"

#include <openssl/core_dispatch.h>
#include <openssl/params.h>

#include <stdio.h>
#include <string.h>

#define ENTRY(number, function)                                                                    \
    {                                                                                              \
        OSSL_FUNC_##number, (void (*)(void))(function)                                             \
    }

/* Keys and contexts have no state, so one address serves for them all. */
static char object;
static char properties[80];

/* These three stand for functions of any arguments, which the C calling conventions allow. */
static void *make(void)
{
    return &object;
}

static int succeed(void)
{
    return 1;
}

static const OSSL_PARAM *list_group(void)
{
    static const OSSL_PARAM list[] = {OSSL_PARAM_utf8_string("group", NULL, 0), OSSL_PARAM_END};

    return list;
}

static const char *name_operation(int operation)
{
    return operation == OSSL_OP_SIGNATURE ? "ECDSA" : NULL;
}

static int mark(void *context, unsigned char *out, size_t *size, size_t room)
{
    *size = sizeof TOKEN_SIGNATURE;
    if (context != &object || room < *size)
        return out == NULL;
    memcpy(out, TOKEN_SIGNATURE, *size);
    return 1;
}

/* The first entry is for EC alone: other keys sign under their own name. */
static const OSSL_DISPATCH key_functions[] = {
    ENTRY(KEYMGMT_QUERY_OPERATION_NAME, name_operation),
    ENTRY(KEYMGMT_NEW, make),
    ENTRY(KEYMGMT_FREE, succeed),
    ENTRY(KEYMGMT_HAS, succeed),
    ENTRY(KEYMGMT_IMPORT, succeed),
    ENTRY(KEYMGMT_IMPORT_TYPES, list_group),
    ENTRY(KEYMGMT_GEN_INIT, make),
    ENTRY(KEYMGMT_GEN_SET_PARAMS, succeed),
    ENTRY(KEYMGMT_GEN_SETTABLE_PARAMS, list_group),
    ENTRY(KEYMGMT_GEN, make),
    ENTRY(KEYMGMT_GEN_CLEANUP, succeed),
    {0, NULL},
};

static const OSSL_DISPATCH signature_functions[] = {
    ENTRY(SIGNATURE_NEWCTX, make),
    ENTRY(SIGNATURE_FREECTX, succeed),
    ENTRY(SIGNATURE_SIGN_INIT, succeed),
    ENTRY(SIGNATURE_SIGN, mark),
    ENTRY(SIGNATURE_DIGEST_SIGN_INIT, succeed),
    ENTRY(SIGNATURE_DIGEST_SIGN, mark),
    {0, NULL},
};

static const OSSL_ALGORITHM *offer(void *context, int operation, int *no_cache)
{
    static const OSSL_ALGORITHM keys[] = {{"EC:id-ecPublicKey", properties, key_functions, NULL},
                                          {"X25519", properties, key_functions + 1, NULL},
                                          {"ED25519", properties, key_functions + 1, NULL},
                                          {0}};
    static const OSSL_ALGORITHM signatures[] = {{"ECDSA", properties, signature_functions, NULL},
                                                {"ED25519", properties, signature_functions, NULL},
                                                {0}};

    (void)context;
    *no_cache = 0;
    if (operation == OSSL_OP_KEYMGMT)
        return keys;
    return operation == OSSL_OP_SIGNATURE ? signatures : NULL;
}

static int start(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                 void **context)
{
    static const OSSL_DISPATCH functions[] = {ENTRY(PROVIDER_QUERY_OPERATION, offer), {0, NULL}};

    (void)core, (void)in;
    *out = functions;
    *context = &object;
    return 1;
}

OSSL_PROVIDER *load_mock_token(const char *name)
{
    snprintf(properties, sizeof properties, "provider=%s,mock.token=yes", name);
    return OSSL_PROVIDER_add_builtin(NULL, name, start) ? OSSL_PROVIDER_load(NULL, name) : NULL;
}
