/*
 * OpenSSL asks every provider for its algorithms whenever a fetch misses the cache, which it
 * empties when a provider is loaded or the default properties change. An answer is one of two
 * kinds.
 *
 * A leading answer has no_cache set. It is preferred to all stored algorithms if it matches the
 * query at all, and is then forgotten. So ecjet is chosen without any default property, and can
 * still stand aside when a rival is loaded later.
 *
 * A lasting answer is stored, behind the default provider's. Codecs last, as OpenSSL tries the last
 * decoder first. Relaying algorithms last too. No ordinary fetch finds them there, but they keep
 * ecjet's keys working after it has stood aside, and their removal empties the cache when ecjet is
 * unloaded.
 */
#include "provider/offers.h"

#include "provider/binding.h"
#include "provider/rivals.h"

static const int operations[ECJET_OPERATIONS] = {
    OSSL_OP_KEYMGMT, OSSL_OP_SIGNATURE, OSSL_OP_KEYEXCH,
    OSSL_OP_KEM,     OSSL_OP_ENCODER,   OSSL_OP_DECODER,
};

/* What this thread answers to the queries that its own calls into OpenSSL cause. */
static _Thread_local enum { AS_USUAL, NOTHING, LASTING } answering;
static _Thread_local const ecjet_provider *storing;

static unsigned types_that_have_led(const ecjet_provider *provider)
{
    return __atomic_load_n(&provider->have_led, __ATOMIC_RELAXED);
}

static bool is_codec(int operation)
{
    return operation == OSSL_OP_ENCODER || operation == OSSL_OP_DECODER;
}

/* Writes a terminated list, and returns its end. ecjet's own version precedes the relaying one. */
static OSSL_ALGORITHM *list_slots(OSSL_ALGORITHM *next, const ecjet_provider *provider,
                                  int operation, unsigned types, bool lasting)
{
    for (const ecjet_slot *slot = provider->slots; slot < provider->slots + provider->slot_count;
         slot++)
        if (slot->algorithm->operation == operation &&
            types >> (slot->binding - provider->bindings) & 1 &&
            (is_codec(operation) ? lasting : slot->relays || !lasting))
            *next++ = slot->offer;
    return next + 1;
}

static void bind(ecjet_provider *provider, const OSSL_PROVIDER *stock)
{
    OSSL_ALGORITHM *next = provider->lists;

    ecjet_bind(provider, stock);
    for (size_t i = 0; i < ECJET_OPERATIONS; i++) {
        ecjet_offers *offers = &provider->offers[i];

        for (unsigned types = 0; types < ECJET_TYPE_SETS; types++) {
            offers->leading[types] = next;
            offers->lasting[types] = list_slots(next, provider, operations[i], types, false);
            next = list_slots(offers->lasting[types], provider, operations[i], types, true);
        }
    }
    __atomic_store_n(&provider->stock, stock, __ATOMIC_RELEASE);
}

bool ecjet_survey(ecjet_provider *provider)
{
    const OSSL_PROVIDER *stock = ecjet_find_default_provider(provider);

    if (stock == NULL)
        return false;
    if (__atomic_load_n(&provider->stock, __ATOMIC_ACQUIRE) == NULL) {
        pthread_mutex_lock(&provider->lock);
        if (provider->stock == NULL)
            bind(provider, stock);
        pthread_mutex_unlock(&provider->lock);
    }
    answering = NOTHING;
    ecjet_yield_to_rivals(provider);
    answering = AS_USUAL;
    return true;
}

// clang-format off
#define DEFINE_VISIT(kind) \
    static void ignore_##kind(__typeof__(kind) *method, void *unused) { (void)method, (void)unused; }
DEFINE_VISIT(EVP_KEYMGMT) DEFINE_VISIT(EVP_SIGNATURE) DEFINE_VISIT(EVP_KEYEXCH)
DEFINE_VISIT(EVP_KEM) DEFINE_VISIT(OSSL_ENCODER) DEFINE_VISIT(OSSL_DECODER)
#define VISIT(id, kind) \
    if (operation == OSSL_OP_##id) ecjet_host.kind##_do_all_provided(libctx, ignore_##kind, NULL)

/* Makes OpenSSL ask every provider, and store the lasting answers. */
static void ask_everyone(OSSL_LIB_CTX *libctx, int operation)
{
    VISIT(KEYMGMT, EVP_KEYMGMT); VISIT(SIGNATURE, EVP_SIGNATURE); VISIT(KEYEXCH, EVP_KEYEXCH);
    VISIT(KEM, EVP_KEM); VISIT(ENCODER, OSSL_ENCODER); VISIT(DECODER, OSSL_DECODER);
}
// clang-format on

/* The first round stores the default provider's algorithms, wherever it stands in the order. */
static void store_lasting(const ecjet_provider *provider, ecjet_offers *offers, int operation)
{
    storing = provider;
    answering = NOTHING;
    ask_everyone(provider->libctx, operation);
    answering = LASTING;
    ask_everyone(provider->libctx, operation);
    answering = AS_USUAL;
    __atomic_store_n(&offers->is_stored, true, __ATOMIC_RELEASE);
}

/*
 * Unloading removes the lasting algorithms without a word to the provider, which may be loaded
 * again. The quotation marks keep this query apart from a program's in OpenSSL's cache.
 */
static void notice_reloading(ecjet_provider *provider)
{
    answering = NOTHING;
    ecjet_host.ERR_set_mark();
    EVP_KEYMGMT *stored = ecjet_host.EVP_KEYMGMT_fetch(
        provider->libctx,
        provider->bindings[__builtin_ctz(types_that_have_led(provider))].type->name,
        "provider='ecjet'");
    ecjet_host.ERR_pop_to_mark();
    answering = AS_USUAL;
    for (size_t i = 0; stored == NULL && i < ECJET_OPERATIONS; i++)
        __atomic_store_n(&provider->offers[i].is_stored, false, __ATOMIC_RELEASE);
    ecjet_host.EVP_KEYMGMT_free(stored);
}

static unsigned leading_types(const ecjet_provider *provider)
{
    unsigned types = 0;

    for (size_t i = 0; i < ECJET_KEY_TYPES; i++)
        if (provider->bindings[i].stock != NULL && !ecjet_stands_aside(&provider->bindings[i]))
            types |= 1U << i;
    return types;
}

const OSSL_ALGORITHM *ecjet_query_operation(void *provctx, int operation, int *no_cache)
{
    ecjet_provider *provider = provctx;
    size_t index = 0;

    while (index < ECJET_OPERATIONS && operations[index] != operation)
        index++;
    *no_cache = 0;
    if (index == ECJET_OPERATIONS)
        return NULL;

    ecjet_offers *offers = &provider->offers[index];
    if (operation == OSSL_OP_KEYMGMT && answering == AS_USUAL && !provider->is_configured &&
        __atomic_load_n(&offers->is_stored, __ATOMIC_ACQUIRE))
        notice_reloading(provider);
    const bool is_stored = __atomic_load_n(&offers->is_stored, __ATOMIC_ACQUIRE);
    if ((answering == LASTING && storing == provider) || (is_stored && is_codec(operation)))
        return offers->lasting[types_that_have_led(provider)];
    if (answering != AS_USUAL || !ecjet_survey(provider)) {
        *no_cache = 1;
        return NULL;
    }
    const unsigned leading = leading_types(provider);
    /* Each key manager on offer slows OpenSSL 3.0's decoding by a tenth. */
    const bool can_wait = (types_that_have_led(provider) & ~leading) == 0 &&
                          provider->is_configured && operation == OSSL_OP_KEYMGMT;

    if (__atomic_or_fetch(&provider->have_led, leading, __ATOMIC_RELAXED) != 0 && !is_stored &&
        !can_wait)
        store_lasting(provider, offers, operation);
    *no_cache = leading != 0 && !is_codec(operation);
    return *no_cache ? offers->leading[leading] : NULL;
}
