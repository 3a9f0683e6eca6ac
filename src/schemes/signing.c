#include "schemes/signing.h"

void ecjet_hedge(ecjet_scalar *nonce, ecjet_element *blind, const ecjet_signer *signer,
                 const ecjet_scalar *key, const ecjet_scalar *digest, const uint8_t *random)
{
    const ecjet_curve *curve = signer->backend->curve;

    ecjet_hedged_nonce(nonce, curve, key, digest, random, signer->sha512);
    if (signer->source.blinds)
        ecjet_blind_from_bytes(blind, &curve->field, random + ecjet_nonce_seed_size(&curve->order));
}

bool ecjet_sign_hedged(ecjet_signature *signature, const ecjet_signer *signer,
                       const ecjet_scalar *key, const ecjet_scalar *digest)
{
    struct {
        uint8_t random[ECJET_MAX_NONCE_SEED + sizeof(ecjet_element)];
        ecjet_scalar nonce;
        ecjet_element blind;
    } secrets;
    bool done =
        signer->source.draw(signer->source.context, secrets.random, ecjet_hedge_size(signer));

    if (done) {
        ecjet_hedge(&secrets.nonce, &secrets.blind, signer, key, digest, secrets.random);
        done = ecjet_ecdsa_sign(signature, signer->backend, key, digest, &secrets.nonce,
                                signer->source.blinds ? &secrets.blind : NULL);
    }
    ecjet_wipe(&secrets, sizeof secrets);
    return done;
}
