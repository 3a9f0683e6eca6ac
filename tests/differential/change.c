/* Changing and copying keys, and changing the default property query. */
#include "choice.h"
#include "exceptions.h"
#include "pool.h"
#include "raw.h"
#include "steps.h"
#include "transcript.h"

void step_duplicate(void)
{
    const held_key held = any_key();

    hold(MAKE(EVP_PKEY_dup, held.key), held.curve);
}

static void set_any_point(EVP_PKEY *key, const curve *c)
{
    const bool is_copied = is_copied_unlike_stock(key);
    const blob ec_point = is_copied ? good_point(c) : any_point(c);
    const blob point = has_raw_keys() ? any_public_half(main_type) : ec_point;

    if (is_copied)
        drop_contexts_on_copies();
    if (one_in(4))
        (void)CALL(EVP_PKEY_set_octet_string_param, key, ONE_OF("encoded-pub-key", "pub"),
                   point.bytes, point.size);
    else
        (void)CALL(EVP_PKEY_set1_encoded_public_key, key, point.bytes, point.size);
}

void step_set_point(void)
{
    const held_key held = any_key();

    set_any_point(held.key, held.curve);
}

void step_set_option(void)
{
    EVP_PKEY *key = any_key().key;
    unsigned char seed[20];
    const int flag = one_in(10) ? 2 : (int)below(2);

    switch (below(7)) {
    case 0:
        (void)CALL(EVP_PKEY_set_utf8_string_param, key, "point-format", any_point_format());
        break;
    case 1:
        (void)CALL(EVP_PKEY_set_utf8_string_param, key, "encoding", any_encoding());
        break;
    case 2:
        (void)CALL(EVP_PKEY_set_utf8_string_param, key, "group-check",
                   ONE_OF("default", "named", "named-nist", "none"));
        break;
    case 3:
        fill(seed, sizeof seed);
        (void)CALL(EVP_PKEY_set_octet_string_param, key, ONE_OF("seed"), seed, sizeof seed);
        break;
    default:
        note("flag %d", flag);
        (void)CALL(EVP_PKEY_set_int_param, key,
                   ONE_OF("use-cofactor-flag", "use-cofactor-flag", "include-public"), flag);
    }
}

/* Into a key of the pool, or into an empty one that then gets a point, as in TLS. */
void step_copy_parameters(void)
{
    const held_key from = any_key();

    if (one_in(3)) {
        (void)CALL(EVP_PKEY_copy_parameters, any_key().key, from.key);
        return;
    }

    EVP_PKEY *key = EVP_PKEY_new();

    /* Stock crashes on an empty legacy key of a raw type. */
    if (!CALL(EVP_PKEY_copy_parameters, key, from.key) ||
        (has_raw_keys() && EVP_PKEY_get0_provider(key) == NULL)) {
        EVP_PKEY_free(key);
        return;
    }
    if (!one_in(4))
        set_any_point(key, from.curve);
    hold(key, from.curve);
}

void step_set_default_query(void)
{
    (void)CALL(EVP_set_default_properties, NULL,
               ONE_OF("", "", "provider=default", "?provider=default", "fips=no"));
}
