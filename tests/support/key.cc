#include "support/key.h"

#include <openssl/core_names.h>

namespace
{

constexpr size_t OUTPUT_ROOM = 256;

Owned<EVP_PKEY> import_pair(const Library &library, const char *curve, const Int &secret)
{
    const Group group(library, curve);
    std::string name = curve;
    Limbs limbs = secret.limbs(secret.bits() / 64 + 1);
    Bytes point =
        group.encode(group.make(group.mul_base(secret)).get(), POINT_CONVERSION_UNCOMPRESSED);
    OSSL_PARAM values[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name.data(), name.size()),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, limbs.data(), 8 * limbs.size()),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size()),
        OSSL_PARAM_END};
    const char *type = name == "SM2" ? "SM2" : "EC";
    const auto context =
        own(library.EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr), library.EVP_PKEY_CTX_free);
    EVP_PKEY *key = nullptr;

    require(library.EVP_PKEY_fromdata_init(context.get()) == 1 &&
                library.EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_KEYPAIR, values) == 1,
            "import a key");
    return own(key, library.EVP_PKEY_free);
}

} // namespace

std::string text(const Signature &signature)
{
    return "r " + text(signature.r) + ", s " + text(signature.s);
}

Key::Key(const Group &group, const std::optional<Int> &secret, const std::optional<Point> &point)
    : library(group.library), key(own(library.EC_KEY_new(), library.EC_KEY_free))
{
    require(library.EC_KEY_set_group(get(), group.get()) &&
                (!secret || library.EC_KEY_set_private_key(get(), secret->get())) &&
                (!point || library.EC_KEY_set_public_key(get(), group.make(*point).get())),
            "make a key");
}

Key::Key(const Group &group, const Int &secret) : Key(group, secret, group.mul_base(secret)) {}

std::optional<PreparedNonce> Key::set_up() const
{
    BIGNUM *inverse = nullptr, *r = nullptr;

    if (!library.ECDSA_sign_setup(get(), nullptr, &inverse, &r))
        return std::nullopt;
    return PreparedNonce{Int::from(own(inverse, BN_free).get()), Int::from(own(r, BN_free).get())};
}

std::optional<Signature> Key::sign(const Bytes &digest,
                                   const std::optional<PreparedNonce> &setup) const
{
    const Owned<ECDSA_SIG> made(
        library.ECDSA_do_sign_ex(digest.data(), static_cast<int>(digest.size()),
                                 setup ? setup->nonce_inverse.get() : nullptr,
                                 setup ? setup->r.get() : nullptr, get()),
        library.ECDSA_SIG_free);

    if (!made)
        return std::nullopt;
    return Signature{Int::from(library.ECDSA_SIG_get0_r(made.get())),
                     Int::from(library.ECDSA_SIG_get0_s(made.get()))};
}

int Key::verify(const Bytes &digest, const Signature &signature) const
{
    const auto given = own(library.ECDSA_SIG_new(), library.ECDSA_SIG_free);

    library.ECDSA_SIG_set0(given.get(), BN_dup(signature.r.get()), BN_dup(signature.s.get()));
    return library.ECDSA_do_verify(digest.data(), static_cast<int>(digest.size()), given.get(),
                                   get());
}

std::optional<Bytes> Key::derive(const EC_POINT *peer) const
{
    Bytes secret(OUTPUT_ROOM);
    const int size = library.ECDH_compute_key(secret.data(), secret.size(), peer, get(), nullptr);

    if (size <= 0)
        return std::nullopt;
    secret.resize(size);
    return secret;
}

EvpKey::EvpKey(const Library &library, const char *curve, const Int &secret)
    : library(library), key(import_pair(library, curve, secret))
{
}

Owned<EVP_PKEY_CTX> EvpKey::context() const
{
    return own(library.EVP_PKEY_CTX_new(get(), nullptr), library.EVP_PKEY_CTX_free);
}

std::optional<Bytes> EvpKey::sign(const Bytes &digest, const OSSL_PARAM *options) const
{
    const auto signing = context();
    Bytes signature(OUTPUT_ROOM);
    size_t size = signature.size();

    if (library.EVP_PKEY_sign_init_ex(signing.get(), options) != 1 ||
        library.EVP_PKEY_sign(signing.get(), signature.data(), &size, digest.data(),
                              digest.size()) != 1)
        return std::nullopt;
    signature.resize(size);
    return signature;
}

int EvpKey::verify(const Bytes &digest, const Bytes &signature) const
{
    const auto verifying = context();

    require(library.EVP_PKEY_verify_init(verifying.get()) == 1, "start a verification");
    return library.EVP_PKEY_verify(verifying.get(), signature.data(), signature.size(),
                                   digest.data(), digest.size());
}

std::optional<Bytes> EvpKey::derive(const EvpKey &peer) const
{
    const auto deriving = context();
    Bytes secret(OUTPUT_ROOM);
    size_t size = secret.size();

    if (library.EVP_PKEY_derive_init(deriving.get()) != 1 ||
        library.EVP_PKEY_derive_set_peer(deriving.get(), peer.get()) != 1 ||
        library.EVP_PKEY_derive(deriving.get(), secret.data(), &size) != 1)
        return std::nullopt;
    secret.resize(size);
    return secret;
}
