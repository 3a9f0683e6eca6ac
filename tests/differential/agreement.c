/* ECDH and DHKEM. */
#include "choice.h"
#include "exceptions.h"
#include "pool.h"
#include "steps.h"
#include "transcript.h"

#include <string.h>

static void set_any_options(EVP_PKEY_CTX *deriver)
{
    if (one_in(3)) {
        const int mode = (int)below(4) - 1;

        note("mode %d", mode);
        (void)CALL(EVP_PKEY_CTX_set_ecdh_cofactor_mode, deriver, mode);
    }
    if (one_in(3) && !is_copied_unlike_stock(EVP_PKEY_CTX_get0_pkey(deriver)))
        (void)CALL(EVP_PKEY_CTX_get_ecdh_cofactor_mode, deriver);
    if (one_in(4)) {
        char material[] = "keying material";
        size_t size = 16 + below(80);
        const OSSL_PARAM kdf[] = {
            OSSL_PARAM_construct_utf8_string("kdf-type", (char *)ONE_OF("X963KDF", "X963KDF", ""),
                                             0),
            OSSL_PARAM_construct_utf8_string("kdf-digest", (char *)ONE_OF("SHA256", "SHA1"), 0),
            OSSL_PARAM_size_t("kdf-outlen", &size),
            OSSL_PARAM_octet_string("kdf-ukm", material, below(sizeof material)), OSSL_PARAM_END};

        (void)CALL(EVP_PKEY_CTX_set_params, deriver, kdf);
    }
}

/* A random key's secret cannot be compared between runs, so it is looked for among the known. */
static void show_parties(const blob *secret, const curve *c)
{
    for (size_t i = 0; random_key_in_play && i < PAIRS; i++) {
        const blob known = reference_secret(&c->pairs[PAIRS - 1], &c->pairs[i]);

        if (known.size == secret->size && memcmp(known.bytes, secret->bytes, known.size) == 0)
            note("the secret of the last pair and pair %zu", i);
    }
}

void derive_and_show(EVP_PKEY_CTX *deriver, const curve *c)
{
    blob secret = {.size = one_in(8) ? 12 : sizeof secret.bytes};
    size_t most = 0;

    set_any_options(deriver);
    if (CALL(EVP_PKEY_derive, deriver, NULL, &most))
        note("at most %zu bytes", most);
    if (CALL(EVP_PKEY_derive, deriver, secret.bytes, &secret.size)) {
        show_bytes("secret", secret.bytes, secret.size);
        show_parties(&secret, c);
    }
}

/* Stock crashes on an unchecked peer that has no point. */
static bool may_go_unchecked(const EVP_PKEY *peer)
{
    size_t size = 0;

    return CALL(EVP_PKEY_get_octet_string_param, peer, "pub", NULL, 0, &size);
}

static void derive_between(EVP_PKEY *own, EVP_PKEY *peer, const curve *c)
{
    EVP_PKEY_CTX *deriver = context_for(own);

    if (CALL(EVP_PKEY_derive_init, deriver)) {
        (void)CALL(EVP_PKEY_derive_set_peer_ex, deriver, peer,
                   !(one_in(3) && may_go_unchecked(peer)));
        derive_and_show(deriver, c);
    }
    EVP_PKEY_CTX_free(deriver);
}

void step_derive(void)
{
    const held_key one = any_key(), other = any_key();

    derive_between(one.key, other.key, one.curve);
    derive_between(other.key, one.key, other.curve);
}

static bool start_kem(EVP_PKEY_CTX *context, bool encapsulating, EVP_PKEY *sender,
                      const OSSL_PARAM *options)
{
#if OPENSSL_VERSION_PREREQ(3, 2)
    if (sender != NULL)
        return encapsulating ? CALL(EVP_PKEY_auth_encapsulate_init, context, sender, options)
                             : CALL(EVP_PKEY_auth_decapsulate_init, context, sender, options);
#endif
    (void)sender;
    return encapsulating ? CALL(EVP_PKEY_encapsulate_init, context, options)
                         : CALL(EVP_PKEY_decapsulate_init, context, options);
}

void step_encapsulate(void)
{
    EVP_PKEY *recipient = any_key().key, *sender = one_in(3) ? any_key().key : NULL;
    unsigned char material[66];
    const bool seeded = one_in(2);
    OSSL_PARAM options[] = {OSSL_PARAM_construct_utf8_string("operation", "DHKEM", 0),
                            OSSL_PARAM_octet_string("ikme", material, sizeof material),
                            OSSL_PARAM_END};
    blob capsule = {.size = sizeof capsule.bytes}, sent = capsule, received = capsule;
    EVP_PKEY_CTX *context = context_for(recipient);

    fill(material, sizeof material);
    if (!seeded)
        options[1] = OSSL_PARAM_construct_end();
    if (start_kem(context, true, sender, options) &&
        CALL(EVP_PKEY_encapsulate, context, capsule.bytes, &capsule.size, sent.bytes, &sent.size)) {
        if (seeded) {
            show_bytes("capsule", capsule.bytes, capsule.size);
            show_bytes("secret", sent.bytes, sent.size);
        }
        if (start_kem(context, false, sender, options) &&
            CALL(EVP_PKEY_decapsulate, context, received.bytes, &received.size, capsule.bytes,
                 capsule.size))
            note("secrets %s", memcmp(sent.bytes, received.bytes, sent.size) ? "differ" : "agree");
    }
    EVP_PKEY_CTX_free(context);
}
