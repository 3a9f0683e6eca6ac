/* Operation contexts that stay alive while their keys are changed or freed. */
#include "choice.h"
#include "exceptions.h"
#include "pool.h"
#include "steps.h"
#include "transcript.h"

static struct {
    const char *name;
    int (*start)(EVP_PKEY_CTX *);
    void (*use)(EVP_PKEY_CTX *, const curve *);
    EVP_PKEY_CTX *context;
    const curve *curve;
} kept[] = {
    {.name = "signer", .start = EVP_PKEY_sign_init, .use = sign_and_show},
    {.name = "verifier", .start = EVP_PKEY_verify_init, .use = verify_and_show},
    {.name = "deriver", .start = EVP_PKEY_derive_init, .use = derive_and_show},
};

static void renew(size_t i)
{
    const held_key held = any_key();

    EVP_PKEY_CTX_free(kept[i].context);
    kept[i].context = context_for(held.key);
    kept[i].curve = held.curve;
    if (show_number(kept[i].name, kept[i].start(kept[i].context)) > 0 &&
        kept[i].use == derive_and_show)
        (void)CALL(EVP_PKEY_derive_set_peer, kept[i].context, any_key().key);
}

void drop_contexts_on_copies(void)
{
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        EVP_PKEY_CTX *context = kept[i].context;

        if (context != NULL && (is_copied_unlike_stock(EVP_PKEY_CTX_get0_pkey(context)) ||
                                is_copied_unlike_stock(EVP_PKEY_CTX_get0_peerkey(context)))) {
            EVP_PKEY_CTX_free(context);
            kept[i].context = NULL;
        }
    }
}

void step_keep_context(void)
{
    renew(below(COUNT_OF(kept)));
}

void step_use_kept_context(void)
{
    const size_t i = below(COUNT_OF(kept));

    note("%s", kept[i].name);
    if (kept[i].context == NULL) {
        renew(i);
    } else if (one_in(5)) {
        EVP_PKEY_CTX *copy = MAKE(EVP_PKEY_CTX_dup, kept[i].context);

        EVP_PKEY_CTX_free(kept[i].context);
        kept[i].context = copy;
    } else if (one_in(6)) {
        show_number("restart", kept[i].start(kept[i].context));
    }
    if (kept[i].context != NULL)
        kept[i].use(kept[i].context, kept[i].curve);
}
