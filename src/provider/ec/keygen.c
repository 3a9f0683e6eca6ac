/* The default provider sees every parameter, and generates all but compact keys. */
#include "provider/ec/keygen.h"

#include <openssl/proverr.h>

#include "provider/ec/stock_key.h"
#include "provider/services.h"
#include "schemes/keys.h"

typedef struct {
    ecjet_binding *binding;
    void *stock;
    int selection;
    bool needs_stock;           /* for an option, a template or a query that ecjet does not serve */
    const ecjet_domain *domain; /* of the next key, or null */
    /*
     * A template fixes the group, and so does the first key. Later names are then ignored, as in
     * the default provider, whose context is told of this group before it generates.
     */
    bool is_fixed;
} generator;

static void note_params(generator *g, const OSSL_PARAM params[])
{
    const OSSL_PARAM *name = ecjet_host.OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);

    g->needs_stock |= !ecjet_are_default_options(params);
    if (name != NULL && !g->is_fixed)
        g->domain = ecjet_domain_named(g->binding, name);
}

void *ecjet_ec_start_generation(const ecjet_slot *slot, int selection, const OSSL_PARAM params[])
{
    ecjet_binding *binding = slot->binding;
    const generator contents = {
        .binding = binding,
        .stock = binding->stock->gen_init(binding->provider->stock_context, selection, params),
        .selection = selection,
        .needs_stock = slot->relays,
    };
    generator *g = contents.stock != NULL ? ecjet_copy_bytes(&contents, sizeof contents) : NULL;

    if (g != NULL)
        note_params(g, params);
    else if (contents.stock != NULL)
        binding->stock->gen_cleanup(contents.stock);
    return g;
}

int ecjet_ec_gen_set_params(void *genctx, const OSSL_PARAM params[])
{
    generator *g = genctx;
    const int done = g->binding->stock->gen_set_params(g->stock, params);

    note_params(g, params);
    g->needs_stock |= done <= 0;
    return done;
}

static void *stock_generator(const generator *g)
{
    return g != NULL ? g->stock : NULL;
}

const OSSL_PARAM *ecjet_ec_gen_settable_params(void *genctx, void *provctx)
{
    const ecjet_provider *provider = provctx;

    return provider->bindings[ECJET_EC_KEYS].stock->gen_settable_params(stock_generator(genctx),
                                                                        provider->stock_context);
}

int ecjet_ec_gen_get_params(void *genctx, OSSL_PARAM params[])
{
    const generator *g = genctx;

    return g->binding->stock->gen_get_params(g->stock, params);
}

const OSSL_PARAM *ecjet_ec_gen_gettable_params(void *genctx, void *provctx)
{
    const ecjet_provider *provider = provctx;

    return provider->bindings[ECJET_EC_KEYS].stock->gen_gettable_params(stock_generator(genctx),
                                                                        provider->stock_context);
}

int ecjet_ec_gen_set_template(void *genctx, void *templ)
{
    generator *g = genctx;
    ecjet_ec_key *key = templ;

    if (key == NULL ||
        (!key->is_compact && !g->binding->stock->gen_set_template(g->stock, key->stock)))
        return 0;
    g->domain = ecjet_ec_read_parts(key)->domain;
    if (g->domain != NULL && !key->is_compact &&
        !ecjet_has_default_group(g->binding->stock, key->stock, g->domain))
        g->domain = NULL;
    g->is_fixed = true;
    return 1;
}

void ecjet_ec_gen_cleanup(void *genctx)
{
    generator *g = genctx;

    if (g != NULL)
        g->binding->stock->gen_cleanup(g->stock);
    ecjet_release(g);
}

bool ecjet_ec_derive_point(ecjet_point *r, const ecjet_ec_key *key)
{
    const ecjet_source source = ecjet_provider_source(key->binding->provider, key->domain->curve);
    ecjet_blinding blinding;
    ecjet_scalar secret;
    const bool done = ecjet_draw_blinding(&blinding, key->domain->curve, &source);

    ecjet_secret_value(&secret, key->secret);
    if (done)
        ecjet_key_point(r, key->domain->backend, &secret, blinding.factor);
    ecjet_wipe(&secret, sizeof secret);
    ecjet_wipe(&blinding, sizeof blinding);
    return done;
}

static bool make_pair(ecjet_ec_key *key)
{
    const ecjet_curve *curve = key->domain->curve;
    const ecjet_source source = ecjet_provider_source(key->binding->provider, curve);
    ecjet_scalar secret;

    key->has_point = ecjet_generate_pair(&secret, &key->point, key->domain->backend, &source);
    if (key->has_point)
        key->secret = ecjet_secret_new(&secret, curve);
    else
        ecjet_raise(PROV_R_FAILED_TO_GENERATE_KEY);
    ecjet_wipe(&secret, sizeof secret);
    if (key->secret != NULL)
        ecjet_trace(key->binding->provider, "generate", curve->name);
    return key->secret != NULL;
}

/* The default provider may fix its group even if it fails, so it keeps this context for good. */
static void *generate_by_stock(generator *g, OSSL_CALLBACK *callback, void *argument)
{
    const ecjet_stock_keymgmt *stock = g->binding->stock;

    if (g->is_fixed && g->domain != NULL && !stock->gen_set_template(g->stock, g->domain->sample))
        return NULL;
    g->domain = NULL;
    g->is_fixed = true;
    return ecjet_ec_adopt(g->binding, stock->gen(g->stock, callback, argument));
}

void *ecjet_ec_gen(void *genctx, OSSL_CALLBACK *cb, void *cbarg)
{
    generator *g = genctx;

    if (g->needs_stock || g->domain == NULL || ecjet_host_has_key_method())
        return generate_by_stock(g, cb, cbarg);
    ecjet_ec_key *key = ecjet_ec_key_new(g->binding);
    if (key == NULL)
        return NULL;
    g->is_fixed = true;
    ecjet_ec_make_compact(key, g->domain);
    if (!(g->selection & OSSL_KEYMGMT_SELECT_KEYPAIR) || make_pair(key))
        return key;
    ecjet_ec_key_free(key);
    return NULL;
}
