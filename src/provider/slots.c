#include "provider/slots.h"

#include <stdio.h>
#include <string.h>

static const ecjet_slot *slot_at(const ecjet_provider *provider, size_t index)
{
    return &provider->slots[index];
}

static void *create(const ecjet_slot *slot, const char *properties)
{
    return slot->algorithm->create(slot, properties);
}

static void *start_generation(const ecjet_slot *slot, int selection, const OSSL_PARAM params[])
{
    return slot->binding->type->start_generation(slot, selection, params);
}

static int does_selection(const ecjet_slot *slot, int selection)
{
    return slot->stock.codec.does_selection(slot->binding->provider->stock_context, selection);
}

static const OSSL_PARAM *settable_params(const ecjet_slot *slot)
{
    return slot->stock.codec.settable_params(slot->binding->provider->stock_context);
}

/* These calls do not say which algorithm they are for, so each slot needs functions of its own. */
typedef struct {
    OSSL_DISPATCH keymgmt[3], signature[2], codec[4], other[2];
} slot_entries;

// clang-format off
#define EIGHT(X, high) \
    X(0##high##0) X(0##high##1) X(0##high##2) X(0##high##3) \
    X(0##high##4) X(0##high##5) X(0##high##6) X(0##high##7)
#define EACH_INDEX(X) EIGHT(X, 0) EIGHT(X, 1) EIGHT(X, 2) EIGHT(X, 3) EIGHT(X, 4) EIGHT(X, 5) \
    EIGHT(X, 6) EIGHT(X, 7) EIGHT(X, 10) EIGHT(X, 11) EIGHT(X, 12) EIGHT(X, 13)
#define DEFINE(i) \
    static void *create_##i(void *p) { return create(slot_at(p, i), NULL); } \
    static void *create_with_##i(void *p, const char *properties) \
        { return create(slot_at(p, i), properties); } \
    static void *generate_##i(void *p, int selection, const OSSL_PARAM params[]) \
        { return start_generation(slot_at(p, i), selection, params); } \
    static int does_##i(void *p, int selection) { return does_selection(slot_at(p, i), selection); } \
    static const OSSL_PARAM *settable_##i(void *p) { return settable_params(slot_at(p, i)); }
#define LIST(i) { \
    .keymgmt = {ECJET_ENTRY(KEYMGMT_NEW, create_##i), ECJET_ENTRY(KEYMGMT_GEN_INIT, generate_##i)}, \
    .signature = {ECJET_ENTRY(SIGNATURE_NEWCTX, create_with_##i)}, \
    .codec = {ECJET_ENTRY(ENCODER_NEWCTX, create_##i), ECJET_ENTRY(ENCODER_DOES_SELECTION, does_##i), \
              ECJET_ENTRY(ENCODER_SETTABLE_CTX_PARAMS, settable_##i)}, \
    .other = {ECJET_ENTRY(KEYEXCH_NEWCTX, create_##i)}},

EACH_INDEX(DEFINE)
static const slot_entries entries[] = {EACH_INDEX(LIST)};
// clang-format on

_Static_assert(sizeof entries / sizeof *entries == ECJET_SLOT_LIMIT, "each slot has its entries");
_Static_assert(OSSL_FUNC_KEM_NEWCTX == OSSL_FUNC_KEYEXCH_NEWCTX, "one entry serves both");

static const OSSL_DISPATCH *entries_for(size_t index, int operation)
{
    switch (operation) {
    case OSSL_OP_KEYMGMT:
        return entries[index].keymgmt;
    case OSSL_OP_SIGNATURE:
        return entries[index].signature;
    case OSSL_OP_ENCODER:
    case OSSL_OP_DECODER:
        return entries[index].codec;
    default:
        return entries[index].other;
    }
}

/* A function that ecjet does not know is left out, since it would be handed ecjet's objects. */
static void list_functions(ecjet_slot *slot, const OSSL_DISPATCH *own, const OSSL_DISPATCH *stock)
{
    OSSL_DISPATCH *next = slot->functions, *last = next + ECJET_FUNCTION_LIMIT - 1;

    for (; stock->function_id != 0 && next < last; stock++) {
        const OSSL_DISPATCH *entry = ecjet_entry_numbered(own, stock->function_id);

        if (entry->function_id == 0)
            entry = ecjet_entry_numbered(slot->algorithm->functions, stock->function_id);
        const bool is_inherited =
            entry->function == NULL ||
            (slot->relays && entry->function_id == slot->algorithm->unrelayed);
        if (entry->function_id != 0)
            *next++ = is_inherited ? *stock : *entry;
    }
}

/* Only codecs have properties beside the provider's name. Their code is all the default one's. */
static void write_properties(ecjet_slot *slot, const char *stock)
{
    snprintf(slot->properties, sizeof slot->properties, "provider=%s%s",
             slot->relays ? "default" : "ecjet", stock + strcspn(stock, ","));
}

ecjet_slot *ecjet_add_slot(ecjet_binding *binding, const ecjet_algorithm *algorithm,
                           const OSSL_ALGORITHM *stock, bool relays)
{
    ecjet_provider *provider = binding->provider;
    const size_t index = provider->slot_count;

    if (index == ECJET_SLOT_LIMIT)
        return NULL;
    ecjet_slot *slot = &provider->slots[provider->slot_count++];
    const bool is_described = algorithm->operation == OSSL_OP_KEYMGMT && !relays;

    *slot = (ecjet_slot){
        .binding = binding,
        .algorithm = algorithm,
        .relays = relays,
        .offer = {stock->algorithm_names, slot->properties, slot->functions,
                  is_described ? binding->type->description : stock->algorithm_description},
    };
    ecjet_read_stock_calls(&slot->stock, algorithm->operation, stock->implementation);
    list_functions(slot, entries_for(index, algorithm->operation), stock->implementation);
    write_properties(slot, stock->property_definition);
    return slot;
}
