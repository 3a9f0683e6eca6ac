#include "provider/stock.h"

#include <string.h>
#include <strings.h>

const OSSL_DISPATCH *ecjet_entry_numbered(const OSSL_DISPATCH *table, int number)
{
    while (table->function_id != 0 && table->function_id != number)
        table++;
    return table;
}

void ecjet_read_stock_calls(ecjet_stock_calls *calls, int operation, const OSSL_DISPATCH *table)
{
#define READ(name, type, number)                                                                   \
    .name = (OSSL_FUNC_##type##_fn *)ecjet_entry_numbered(table, OSSL_FUNC_##number)->function,
    if (operation == OSSL_OP_KEYMGMT)
        calls->keymgmt = (ecjet_stock_keymgmt){ECJET_KEYMGMT_CALLS(READ)};
    else if (operation == OSSL_OP_SIGNATURE)
        calls->signature = (ecjet_stock_signature){ECJET_SIGNATURE_CALLS(READ)};
    else if (operation == OSSL_OP_KEYEXCH)
        calls->keyexch = (ecjet_stock_keyexch){ECJET_KEYEXCH_CALLS(READ)};
    else if (operation == OSSL_OP_KEM)
        calls->kem = (ecjet_stock_kem){ECJET_KEM_CALLS(READ)};
    else
        calls->codec = (ecjet_stock_codec){ECJET_CODEC_CALLS(READ)};
}

bool ecjet_names_include(const char *names, const char *name, size_t length)
{
    while (*names != '\0') {
        const size_t each = strcspn(names, ":");

        if (each == length && strncasecmp(names, name, length) == 0)
            return true;
        names += each + (names[each] == ':');
    }
    return false;
}
