/* Key generation. The default provider sees every parameter, and generates unless the key is plain.
 */
#include "provider/provider.h"

#include "schemes/keys.h"

typedef struct {
    ecjet_provider *provider;
    void *stock;
    int selection;
    bool is_plain;
    const ecjet_backend *named; /* or null */
    ecjet_key *template;        /* or null; it outranks the name */
} generator;

static void note_params(generator *g, const OSSL_PARAM params[])
{
    const OSSL_PARAM *name = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);

    g->is_plain &= ecjet_are_plain(params);
    if (name != NULL) {
        ERR_set_mark();
        g->named = ecjet_served_backend(g->provider, name);
        ERR_pop_to_mark();
    }
}

void *ecjet_gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    ecjet_provider *provider = provctx;
    generator *g = OPENSSL_malloc(sizeof *g);

    if (g == NULL)
        return NULL;
    *g = (generator){
        provider,  provider->stock.keymgmt_gen_init(provider->stock.context, selection, params),
        selection, true,
        NULL,      NULL};
    if (g->stock == NULL) {
        OPENSSL_free(g);
        return NULL;
    }
    note_params(g, params);
    return g;
}

int ecjet_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    generator *g = genctx;

    note_params(g, params);
    return g->provider->stock.keymgmt_gen_set_params(g->stock, params);
}

const OSSL_PARAM *ecjet_gen_settable_params(void *genctx, void *provctx)
{
    const ecjet_stock *stock = &((ecjet_provider *)provctx)->stock;

    return stock->keymgmt_gen_settable_params(genctx != NULL ? ((generator *)genctx)->stock : NULL,
                                              stock->context);
}

int ecjet_gen_get_params(void *genctx, OSSL_PARAM params[])
{
    const generator *g = genctx;
    const ecjet_stock *stock = &g->provider->stock;

    return stock->keymgmt_gen_get_params != NULL && stock->keymgmt_gen_get_params(g->stock, params);
}

const OSSL_PARAM *ecjet_gen_gettable_params(void *genctx, void *provctx)
{
    const ecjet_stock *stock = &((ecjet_provider *)provctx)->stock;

    if (stock->keymgmt_gen_gettable_params == NULL)
        return NULL;
    return stock->keymgmt_gen_gettable_params(genctx != NULL ? ((generator *)genctx)->stock : NULL,
                                              stock->context);
}

int ecjet_gen_set_template(void *genctx, void *templ)
{
    generator *g = genctx;

    ecjet_key_free(g->template);
    g->template = ecjet_key_share(templ);
    return templ != NULL;
}

void ecjet_gen_cleanup(void *genctx)
{
    generator *g = genctx;

    if (g == NULL)
        return;
    g->provider->stock.keymgmt_gen_cleanup(g->stock);
    ecjet_key_free(g->template);
    OPENSSL_free(g);
}

bool ecjet_key_derive_point(ecjet_point *r, const ecjet_key *key)
{
    ecjet_element storage;
    const ecjet_element *blind = NULL;
    const bool done = ecjet_provider_blind(key->provider, key->backend->curve, &storage, &blind);

    if (done)
        ecjet_key_point(r, key->backend, key->secret, blind);
    ecjet_wipe(&storage, sizeof storage);
    return done;
}

static bool make_pair(ecjet_key *key)
{
    const ecjet_curve *curve = key->backend->curve;
    uint8_t bytes[ECJET_MAX_KEY_SEED];

    key->has_point =
        ecjet_key_allocate_secret(key) &&
        ecjet_provider_draw(key->provider, bytes, ecjet_key_seed_size(&curve->order)) &&
        ecjet_secret_from_seed(key->secret, bytes, &curve->order) &&
        ecjet_key_derive_point(&key->point, key);
    ecjet_wipe(bytes, sizeof bytes);
    if (key->has_point)
        ecjet_trace(key->provider, "generate", curve);
    return key->has_point;
}

static bool generate_by_stock(ecjet_key *key, generator *g, OSSL_CALLBACK *callback, void *argument)
{
    const ecjet_stock *stock = &g->provider->stock;

    if ((g->template != NULL &&
         !stock->keymgmt_gen_set_template(g->stock, ecjet_key_outline(g->template))) ||
        (key->twin = stock->keymgmt_gen(g->stock, callback, argument)) == NULL)
        return false;
    ecjet_key_follow_twin(key);
    return true;
}

void *ecjet_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    generator *g = genctx;
    const ecjet_backend *backend = g->template != NULL ? g->template->backend : g->named;
    ecjet_key *key = ecjet_key_new(g->provider);

    if (key == NULL)
        return NULL;
    if (g->is_plain && backend != NULL && (g->template == NULL || g->template->is_plain)) {
        key->backend = backend;
        key->is_plain = true;
        if (!(g->selection & OSSL_KEYMGMT_SELECT_KEYPAIR) || make_pair(key))
            return key;
    } else if (generate_by_stock(key, g, cb, cbarg)) {
        return key;
    }
    ecjet_key_free(key);
    return NULL;
}
