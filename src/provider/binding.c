#include "provider/binding.h"

#include "base/cpu.h"
#include "curves/edwards.h"
#include "provider/codecs.h"
#include "provider/curve25519/types.h"
#include "provider/ec/type.h"
#include "provider/slots.h"

#include <string.h>

static const ecjet_key_type *const key_types[ECJET_KEY_TYPES] = {
    [ECJET_EC_KEYS] = &ecjet_ec_keys,
    [ECJET_X25519_KEYS] = &ecjet_x25519_keys,
    [ECJET_ED25519_KEYS] = &ecjet_ed25519_keys,
};

static bool is_named(const OSSL_ALGORITHM *stock, const ecjet_algorithm *algorithm,
                     const ecjet_key_type *type)
{
    const char *name = algorithm->name != NULL ? algorithm->name : type->name;

    return algorithm->is_family ? strncmp(stock->algorithm_names, name, strlen(name)) == 0
                                : ecjet_names_include(stock->algorithm_names, name, strlen(name));
}

/* The default provider's tables are constants, so they need not be given back. */
static void add_slots(ecjet_binding *binding, const OSSL_PROVIDER *provider,
                      const ecjet_algorithm *algorithm, bool relays)
{
    const OSSL_ALGORITHM *stock =
        ecjet_host.OSSL_PROVIDER_query_operation(provider, algorithm->operation, &(int){0});

    for (; stock != NULL && stock->algorithm_names != NULL; stock++) {
        const ecjet_slot *slot = is_named(stock, algorithm, binding->type)
                                     ? ecjet_add_slot(binding, algorithm, stock, relays)
                                     : NULL;

        if (slot != NULL && algorithm->operation == OSSL_OP_KEYMGMT) {
            binding->names = stock->algorithm_names;
            binding->stock = &slot->stock.keymgmt;
        }
    }
}

/*
 * Each algorithm also answers to provider=default. A key that went to the real one for such a query
 * would be copied back and forth, and OpenSSL never refreshes a copy when its key changes.
 */
static void bind_type(ecjet_binding *binding, const OSSL_PROVIDER *stock)
{
    for (const ecjet_algorithm *const *each = binding->type->algorithms; *each != NULL; each++) {
        add_slots(binding, stock, *each, false);
        if (binding->stock == NULL)
            return;
        add_slots(binding, stock, *each, true);
    }
    add_slots(binding, stock, &ecjet_decoder, true);
    add_slots(binding, stock, &ecjet_encoder, false);
}

/* Off x86-64, OpenSSL's X25519 has not been shown to be slower than ecjet's portable C. */
static bool serves_25519(void)
{
    return ECJET_X86_64 && ecjet_edwards_backend_in_use() != NULL;
}

void ecjet_bind(ecjet_provider *provider, const OSSL_PROVIDER *stock)
{
    provider->stock_context = ecjet_host.OSSL_PROVIDER_get0_provider_ctx(stock);
    for (size_t i = 0; i < ECJET_KEY_TYPES; i++) {
        provider->bindings[i] = (ecjet_binding){.provider = provider, .type = key_types[i]};
        if (i == ECJET_EC_KEYS || serves_25519())
            bind_type(&provider->bindings[i], stock);
    }
}

void ecjet_unbind(ecjet_provider *provider)
{
    for (size_t i = 0; i < ECJET_KEY_TYPES; i++)
        if (provider->bindings[i].stock != NULL && key_types[i]->unbind != NULL)
            key_types[i]->unbind(&provider->bindings[i]);
}
