/*
 * The default provider's encoders and decoders, for keys of any type that ecjet holds.
 *
 * Without these encoders, OpenSSL would export a key and import it, which loses a point's form,
 * restores a dropped seed and refuses some keys. Without these decoders, keys from files would stay
 * with the default provider, and ecjet would work on copies that OpenSSL never refreshes.
 */
#ifndef ECJET_PROVIDER_CODECS_H
#define ECJET_PROVIDER_CODECS_H

#include "provider/provider.h"

/* These have no name of their own, and take that of the type of key. */
extern const ecjet_algorithm ecjet_encoder, ecjet_decoder;

/* Key management's `load`, which takes over the key that a decoder refers to. */
OSSL_FUNC_keymgmt_load_fn ecjet_load_decoded;

#endif
