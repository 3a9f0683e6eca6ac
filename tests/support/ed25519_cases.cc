#include "support/ed25519_cases.h"

#include "support/der.h"

#include <openssl/sha.h>

namespace
{

/* With y + p where that fits, and either sign for x = 0. */
std::vector<Bytes> encodings_of(const EdwardsPoint &point)
{
    std::vector<Bytes> encodings;

    for (const Int &y : {point.y, point.y + edwards25519().p})
        for (const int sign : {0, 1})
            if (y < power_of_two(255) && (point.x == 0 || point.x % 2 == sign))
                encodings.push_back(little_endian(y + (Int(sign) << 255)));
    return encodings;
}

/* Signs as if key and commitment were a G and r G. That is valid only where their torsion cancels.
 */
Ed25519Case signed_case(const Bytes &key, const Int &a, const Bytes &commitment, const Int &r,
                        const Bytes &message)
{
    const Bytes hashed = join({commitment, key, message});
    Bytes hash(SHA512_DIGEST_LENGTH);

    SHA512(hashed.data(), hashed.size(), hash.data());
    return {
        key, message,
        join({commitment, little_endian((r + from_little_endian(hash) * a) % edwards25519().n)})};
}

void add_damaged(std::vector<Ed25519Case> &cases, const Ed25519Case &valid)
{
    const Bytes commitment(valid.signature.begin(), valid.signature.begin() + 32);
    const Int n = edwards25519().n,
              s = from_little_endian({valid.signature.begin() + 32, valid.signature.end()});

    for (const Int &other :
         {s + n, s + 8 * n, s + power_of_two(255), Int(0), n - 1, n, power_of_two(256) - 1})
        cases.push_back(
            {valid.public_key, valid.message, join({commitment, little_endian(other)})});
    for (size_t byte = 0; byte < valid.signature.size(); byte += 7) {
        cases.push_back(valid);
        cases.back().signature[byte] ^= 0x80;
    }
    cases.push_back(valid);
    cases.back().signature[31] ^= 0x80;
}

std::vector<Ed25519Case> make_cases()
{
    const EdwardsCurve &curve = edwards25519();
    const std::vector<EdwardsPoint> torsion = curve.torsion();
    Inputs inputs;
    const Int a = inputs.uniform(curve.n), r = inputs.uniform(curve.n);
    std::vector<std::pair<Bytes, Int>> keys, commitments;
    std::vector<Ed25519Case> cases;

    for (const auto &[list, logarithm] :
         {std::pair(&keys, a), {&keys, 0}, {&commitments, r}, {&commitments, 0}}) {
        const EdwardsPoint multiple = curve.multiply(logarithm, curve.generator);

        for (const EdwardsPoint &small : torsion)
            for (const Bytes &encoding : encodings_of(curve.add(multiple, small)))
                list->emplace_back(encoding, logarithm);
    }
    for (Int y = 2; y < 19; y = y + 3)
        keys.emplace_back(little_endian(y + curve.p), 1);
    add_damaged(cases, signed_case(keys[0].first, a, commitments[0].first, r, {}));
    for (const auto &[key, key_logarithm] : keys)
        for (const auto &[commitment, nonce] : commitments)
            if (!under_slow_tool() || inputs.index(8) == 0 || cases.size() < 24)
                cases.push_back(
                    signed_case(key, key_logarithm, commitment, nonce, inputs.bytes(3)));
    return cases;
}

std::vector<Bytes> make_peers()
{
    const EdwardsCurve &curve = edwards25519();
    std::vector<Int> values = {curve.p - 1, 2, 9, 18, power_of_two(255) - 1, power_of_two(254)};
    std::vector<Bytes> peers;

    for (const EdwardsPoint &small : curve.torsion())
        if (small.y != 1)
            values.push_back(divide((1 + small.y) % curve.p, (1 - small.y) % curve.p, curve.p));
    for (const Int &value : values)
        for (const Int &u : {value, value + curve.p})
            if (u < power_of_two(255))
                peers.insert(peers.end(), {little_endian(u), little_endian(u + power_of_two(255))});
    return peers;
}

} // namespace

const std::vector<Ed25519Case> &ed25519_cases()
{
    static const std::vector<Ed25519Case> cases = make_cases();

    return cases;
}

const std::vector<Bytes> &x25519_peers()
{
    static const std::vector<Bytes> peers = make_peers();

    return peers;
}
