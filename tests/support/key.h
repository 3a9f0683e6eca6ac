/* Keys of either library, through EC_KEY and through EVP. An empty result is a refusal. */
#pragma once

#include "support/group.h"

struct Signature {
    Int r, s;
};

std::string text(const Signature &signature);

/* What ECDSA_sign_setup gives. */
struct PreparedNonce {
    Int nonce_inverse, r;
};

class Key
{
public:
    /* Either half may be absent or wrong. */
    Key(const Group &group, const std::optional<Int> &secret, const std::optional<Point> &point);
    /* A matching pair. */
    Key(const Group &group, const Int &secret);

    EC_KEY *get() const { return key.get(); }

    std::optional<PreparedNonce> set_up() const;
    std::optional<Signature> sign(const Bytes &digest,
                                  const std::optional<PreparedNonce> &setup = {}) const;
    int verify(const Bytes &digest, const Signature &signature) const;
    std::optional<Bytes> derive(const EC_POINT *peer) const;

private:
    const Library &library;
    Owned<EC_KEY> key;
};

/* A key pair inside the default provider. Signatures are DER, and SM2's own on that curve. */
class EvpKey
{
public:
    EvpKey(const Library &library, const char *curve, const Int &secret);

    EVP_PKEY *get() const { return key.get(); }
    Owned<EVP_PKEY_CTX> context() const;

    std::optional<Bytes> sign(const Bytes &digest, const OSSL_PARAM *options = nullptr) const;
    int verify(const Bytes &digest, const Bytes &signature) const;
    std::optional<Bytes> derive(const EvpKey &peer) const;

private:
    const Library &library;
    Owned<EVP_PKEY> key;
};
