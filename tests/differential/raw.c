/* Making and changing X25519 and Ed25519 keys. */
#include "raw.h"

#include "choice.h"
#include "pool.h"
#include "steps.h"
#include "transcript.h"

#include <string.h>

const char *main_type = "EC";
static unsigned char private_keys[PAIRS][RAW_SIZE];

bool has_raw_keys(void)
{
    return strcmp(main_type, "EC") != 0;
}

void start_raw_keys(const char *type)
{
    main_type = type;
    for (size_t i = 0; i < PAIRS; i++)
        fill(private_keys[i], RAW_SIZE);
}

const char *any_raw_type(void)
{
    return one_in(6) ? ONE_OF("X25519", "ED25519") : main_type;
}

EVP_PKEY *raw_reference_key(const char *type, size_t index)
{
    EVP_PKEY *key =
        EVP_PKEY_new_raw_private_key_ex(reference, type, NULL, private_keys[index], RAW_SIZE);

    REQUIRE(key != NULL);
    return key;
}

static blob public_half(const char *type, size_t index)
{
    EVP_PKEY *key = raw_reference_key(type, index);
    blob half = {.size = RAW_SIZE};

    REQUIRE(EVP_PKEY_get_raw_public_key(key, half.bytes, &half.size));
    EVP_PKEY_free(key);
    return half;
}

blob any_public_half(const char *type)
{
    blob half = public_half(type, below(PAIRS));
    const size_t kind = below(12);

    note("public half of kind %zu", kind);
    if (kind < 2) {
        memset(half.bytes, kind == 0 ? 0 : 0xff, RAW_SIZE);
        half.bytes[0] = (unsigned char)((kind == 0 ? 0 : 0xec) + below(3));
        half.bytes[RAW_SIZE - 1] ^= (unsigned char)(below(2) << 7);
    } else if (kind == 2) {
        fill(half.bytes, RAW_SIZE);
    } else if (kind == 3) {
        half.size = RAW_SIZE - 1;
    }
    return half;
}

static void set_any_option(EVP_PKEY_CTX *generator, const char *type)
{
    unsigned char material[RAW_SIZE];
    OSSL_PARAM option[] = {OSSL_PARAM_octet_string("dhkem-ikm", material, sizeof material),
                           OSSL_PARAM_END};

    fill(material, sizeof material);
    if (one_in(2))
        *option = OSSL_PARAM_construct_utf8_string("group", (char *)ONE_OF(type, "P-256"), 0);
    else if (one_in(2))
        *option = OSSL_PARAM_construct_utf8_string(
            "properties", (char *)ONE_OF("provider=default", "no=such"), 0);
    (void)CALL(EVP_PKEY_CTX_set_params, generator, option);
}

void step_generate_raw(void)
{
    const char *type = any_raw_type();
    EVP_PKEY_CTX *generator = keys_held() > 0 && one_in(4)
                                  ? context_for(any_key().key)
                                  : MAKE(EVP_PKEY_CTX_new_from_name, NULL, type, any_query());
    EVP_PKEY *key = NULL;
    size_t size = RAW_SIZE;

    (void)(one_in(8) ? CALL(EVP_PKEY_paramgen_init, generator)
                     : CALL(EVP_PKEY_keygen_init, generator));
    while (one_in(3))
        set_any_option(generator, type);
    if (CALL(EVP_PKEY_generate, generator, &key)) {
        random_key_in_play = true;
        if (CALL(EVP_PKEY_get_raw_private_key, key, private_keys[PAIRS - 1], &size))
            show_bytes("its public half",
                       public_half(EVP_PKEY_get0_type_name(key), PAIRS - 1).bytes, RAW_SIZE);
        hold(key, any_curve());
    }
    EVP_PKEY_CTX_free(generator);
}

/* Two halves need not match. Stock 3.6 crashes if a list lacks the public half that is selected. */
void step_import_raw(void)
{
    const char *type = any_raw_type();
    unsigned char *secret = private_keys[below(PAIRS)];
    const size_t size = one_in(12) ? RAW_SIZE - 1 : RAW_SIZE;
    blob half = any_public_half(type);
    OSSL_PARAM halves[] = {OSSL_PARAM_octet_string("pub", half.bytes, half.size),
                           OSSL_PARAM_octet_string("priv", secret, size), OSSL_PARAM_END};

    if (one_in(2))
        import_and_hold(type, halves, any_curve());
    else if (one_in(3))
        hold(MAKE(EVP_PKEY_new_raw_public_key_ex, NULL, type, any_query(), half.bytes, half.size),
             any_curve());
    else
        hold(MAKE(EVP_PKEY_new_raw_private_key_ex, NULL, type, any_query(), secret, size),
             any_curve());
}

void step_get_raw_halves(void)
{
    const EVP_PKEY *key = any_key().key;
    blob half = {.size = RAW_SIZE};

    if (CALL(EVP_PKEY_get_raw_public_key, key, half.bytes, &half.size))
        show_bytes("public half", half.bytes, half.size);
    half.size = RAW_SIZE;
    if (CALL(EVP_PKEY_get_raw_private_key, key, half.bytes, &half.size))
        show_bytes("private half", half.bytes, half.size);
}
