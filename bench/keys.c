#include "keys.h"

#include "support.h"

#include <string.h>
#include <strings.h>

enum { KEY_TYPE_EC = 408 };

static EVP_PKEY_CTX *generator;
static EVP_PKEY *parameters;
static int nid;
static unsigned abilities;

bool blobs_equal(const blob *a, const blob *b)
{
    return a->length == b->length && memcmp(a->data, b->data, a->length) == 0;
}

unsigned curve_abilities(const char *name)
{
    if (strcasecmp(name, "X25519") == 0)
        return AGREES;
    return strcasecmp(name, "ED25519") == 0 ? SIGNS : IS_WEIERSTRASS;
}

bool curve_can(unsigned wanted)
{
    return (abilities & wanted) == wanted;
}

const char *key_type(void)
{
    return (const char *[]){
        [SIGNS] = "ED25519", [AGREES] = "X25519", [IS_WEIERSTRASS] = "EC"}[abilities];
}

bool curve_select(const char *name)
{
    abilities = curve_abilities(name);

    const bool is_ec = curve_can(IS_WEIERSTRASS);

    nid = crypto.nid_of_nist_name(name);
    if (nid == 0)
        nid = crypto.nid_of_short_name(is_ec ? name : key_type());
    if (nid == 0)
        return false;

    crypto.key_free(parameters);
    crypto.context_free(generator);
    parameters = NULL;
    generator = crypto.context_of_type(is_ec ? KEY_TYPE_EC : nid, NULL);
    require(generator != NULL && crypto.keygen_init(generator) == 1, "set up key generation");
    return (!is_ec || crypto.set_curve(generator, nid) == 1) &&
           crypto.keygen(generator, &parameters) == 1;
}

int curve_nid(void)
{
    return nid;
}

EVP_PKEY *key_generate(void)
{
    EVP_PKEY *key = NULL;
    require(crypto.keygen(generator, &key) == 1, "generate a key");
    return key;
}

static EVP_PKEY *key_from_point(const blob *point)
{
    const bool is_raw = !curve_can(IS_WEIERSTRASS);
    EVP_PKEY *key =
        is_raw ? crypto.key_of_raw_point(nid, NULL, point->data, point->length) : crypto.key_new();

    require(key != NULL && (is_raw || (crypto.copy_parameters(key, parameters) == 1 &&
                                       crypto.set_point(key, point->data, point->length) == 1)),
            "import a public key");
    return key;
}

blob key_point(EVP_PKEY *key)
{
    uint8_t *encoded = NULL;
    blob point = {.length = sizeof point.data};

    if (!curve_can(IS_WEIERSTRASS)) {
        require(crypto.get_raw_point(key, point.data, &point.length) == 1, "export a public key");
        return point;
    }
    point.length = crypto.get_point(key, &encoded);
    require(point.length > 0 && point.length <= sizeof point.data, "export a public key");
    memcpy(point.data, encoded, point.length);
    crypto.release(encoded, __FILE__, __LINE__);
    return point;
}

EVP_PKEY_CTX *key_context(EVP_PKEY *key, int (*init)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *context = crypto.context_new(key, NULL);
    require(context != NULL && (init == NULL || init(context) == 1), "set up an operation");
    return context;
}

EVP_PKEY_CTX *signer_of(EVP_PKEY *key)
{
    return key_context(key, curve_can(IS_WEIERSTRASS) ? crypto.sign_init : NULL);
}

EVP_PKEY_CTX *verifier_from_point(const blob *point)
{
    EVP_PKEY *key = key_from_point(point);
    EVP_PKEY_CTX *verifier =
        key_context(key, curve_can(IS_WEIERSTRASS) ? crypto.verify_init : NULL);
    crypto.key_free(key);
    return verifier;
}

EVP_PKEY_CTX *deriver_from_point(EVP_PKEY *own, const blob *peer_point)
{
    EVP_PKEY *peer = key_from_point(peer_point);
    EVP_PKEY_CTX *deriver = key_context(own, crypto.derive_init);
    require(crypto.set_peer(deriver, peer) == 1, "accept a peer's key");
    crypto.key_free(peer);
    return deriver;
}

void draw_digest(signed_digest *message)
{
    require(crypto.random(message->digest, sizeof message->digest) == 1, "draw random bytes");
}

static EVP_MD_CTX *start_stream(EVP_PKEY_CTX *holder, stream_start *start)
{
    EVP_MD_CTX *stream = crypto.stream_new();
    require(stream != NULL && start(stream, NULL, NULL, NULL, crypto.context_key(holder)) == 1,
            "set up an operation");
    return stream;
}

void sign_digest(EVP_PKEY_CTX *signer, signed_digest *message)
{
    blob *signature = &message->signature;
    int status;

    signature->length = sizeof signature->data;
    if (curve_can(IS_WEIERSTRASS)) {
        status = crypto.sign(signer, signature->data, &signature->length, message->digest,
                             sizeof message->digest);
    } else {
        EVP_MD_CTX *stream = start_stream(signer, crypto.message_sign_init);
        status = crypto.message_sign(stream, signature->data, &signature->length, message->digest,
                                     sizeof message->digest);
        crypto.stream_free(stream);
    }
    require(status == 1, "sign");
}

bool verify_digest(EVP_PKEY_CTX *verifier, const signed_digest *message)
{
    const blob *signature = &message->signature;

    if (curve_can(IS_WEIERSTRASS))
        return crypto.verify(verifier, signature->data, signature->length, message->digest,
                             sizeof message->digest) == 1;

    EVP_MD_CTX *stream = start_stream(verifier, crypto.message_verify_init);
    const int verdict = crypto.message_verify(stream, signature->data, signature->length,
                                              message->digest, sizeof message->digest);
    crypto.stream_free(stream);
    return verdict == 1;
}

blob derive_secret(EVP_PKEY_CTX *deriver)
{
    blob secret = {.length = sizeof secret.data};
    require(crypto.derive(deriver, secret.data, &secret.length) == 1, "derive a secret");
    return secret;
}

signed_digest sign_new_digest(EVP_PKEY *key)
{
    signed_digest message;
    EVP_PKEY_CTX *signer = signer_of(key);
    draw_digest(&message);
    sign_digest(signer, &message);
    crypto.context_free(signer);
    return message;
}

bool verify_with_point(const blob *point, const signed_digest *message)
{
    EVP_PKEY_CTX *verifier = verifier_from_point(point);
    bool valid = verify_digest(verifier, message);
    crypto.context_free(verifier);
    return valid;
}

blob agree_with_point(EVP_PKEY *own, const blob *peer_point)
{
    EVP_PKEY_CTX *deriver = deriver_from_point(own, peer_point);
    blob secret = derive_secret(deriver);
    crypto.context_free(deriver);
    return secret;
}
