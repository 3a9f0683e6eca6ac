#include "api/curve25519.h"

#include "batch/schemes.h"
#include "services/sha512.h"

_Static_assert((int)ECJET_CHUNK <= ECJET_EDWARDS_SHARERS, "a chunk shares one inversion");

const ecjet_curve ecjet_x25519_curve = {.name = "X25519", .aliases = ""};
const ecjet_curve ecjet_ed25519_curve = {.name = "ED25519", .aliases = ""};

static ecjet_ed25519_engine engine_in_use(void)
{
    return (ecjet_ed25519_engine){ecjet_edwards_backend_in_use(), ecjet_sha512_digest};
}

/* Signing takes the public key from here, and never from the caller. */
void ecjet_load_private_25519(ecjet_private_contents *key, const ecjet_curve *curve,
                              const uint8_t *bytes)
{
    const ecjet_ed25519_engine engine = engine_in_use();

    memcpy(key->bytes.secret, bytes, ECJET_25519_SIZE);
    if (curve == &ecjet_ed25519_curve)
        ecjet_ed25519_public_key(key->bytes.public_key, &engine, bytes);
}

ecjet_status ecjet_load_public_25519(ecjet_public_contents *key, const ecjet_curve *curve,
                                     const uint8_t *bytes)
{
    memcpy(key->bytes.encoding, bytes, ECJET_25519_SIZE);
    return curve == &ecjet_x25519_curve ||
                   ecjet_ed25519_decode_vartime(&key->bytes.point, ecjet_edwards_backend_in_use(),
                                                bytes)
               ? ECJET_OK
               : ECJET_ERROR_OFF_CURVE;
}

void ecjet_derive_public_25519(ecjet_public_contents *key, const ecjet_private_contents *own)
{
    if (own->curve == &ecjet_x25519_curve)
        ecjet_x25519_public_key(key->bytes.encoding, ecjet_edwards_backend_in_use(),
                                own->bytes.secret);
    else
        ecjet_load_public_25519(key, own->curve, own->bytes.public_key);
}

/* A failure must leave the output alone, so the secrets wait here. */
void ecjet_agree_x25519(ecjet_agree_item *items, const size_t *indices, size_t count)
{
    ecjet_x25519_exchange exchanges[count];
    uint8_t secrets[count][ECJET_25519_SIZE];

    for (size_t i = 0; i < count; i++) {
        const ecjet_agree_item *item = &items[indices[i]];

        exchanges[i] = (ecjet_x25519_exchange){
            secrets[i], ((const ecjet_private_contents *)item->key)->bytes.secret,
            ((const ecjet_public_contents *)item->peer)->bytes.encoding, false};
    }
    ecjet_x25519_agree(ecjet_edwards_backend_in_use(), exchanges, count);
    for (size_t i = 0; i < count; i++) {
        ecjet_agree_item *item = &items[indices[i]];

        item->status = exchanges[i].has_failed ? ECJET_ERROR_INFINITY : ECJET_OK;
        if (item->status == ECJET_OK) {
            item->size = ECJET_25519_SIZE;
            memcpy(item->out, secrets[i], item->size);
        }
    }
    ecjet_wipe(secrets, sizeof secrets);
}

void ecjet_sign_ed25519(ecjet_sign_item *items, const size_t *indices, size_t count)
{
    const ecjet_ed25519_engine engine = engine_in_use();
    ecjet_ed25519_signing signings[count];

    for (size_t i = 0; i < count; i++) {
        ecjet_sign_item *item = &items[indices[i]];
        const ecjet_private_contents *key = (const ecjet_private_contents *)item->key;

        signings[i] = (ecjet_ed25519_signing){item->out,
                                              key->bytes.secret,
                                              key->bytes.public_key,
                                              {.text = {item->digest, item->digest_size}}};
        item->size = ECJET_ED25519_SIGNATURE;
    }
    ecjet_ed25519_sign(&engine, signings, count);
}

void ecjet_verify_ed25519(ecjet_verify_item *items, size_t *indices, size_t count)
{
    const ecjet_ed25519_engine engine = engine_in_use();
    ecjet_ed25519_verification verifications[count];
    bool are_valid[count];
    size_t sized = 0;

    for (size_t i = 0; i < count; i++) {
        ecjet_verify_item *item = &items[indices[i]];
        const ecjet_public_contents *key = (const ecjet_public_contents *)item->key;

        item->status =
            ecjet_status_of(ecjet_size_fault(item->signature_size, ECJET_ED25519_SIGNATURE));
        if (item->status != ECJET_OK)
            continue;
        verifications[sized] =
            (ecjet_ed25519_verification){item->signature,
                                         key->bytes.encoding,
                                         {.text = {item->digest, item->digest_size}},
                                         ecjet_table_of(key),
                                         &key->bytes.point};
        indices[sized++] = indices[i];
    }
    if (sized > 0)
        ecjet_ed25519_verify_vartime(are_valid, &engine, verifications, sized);
    for (size_t i = 0; i < sized; i++)
        items[indices[i]].status = are_valid[i] ? ECJET_OK : ECJET_ERROR_BAD_SIGNATURE;
}
