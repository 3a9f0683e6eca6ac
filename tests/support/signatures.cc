#include "support/signatures.h"

#include "support/convert.h"
#include "support/inputs.h"

#include <openssl/sha.h>

#include <map>

Bytes digest_of(const Int &e, const Int &n)
{
    const size_t size = (n.bits() + 7) / 8;

    return (e << (8 * size - n.bits())).bytes(size);
}

Int integer_of(const Bytes &digest, const Int &n)
{
    return Int::from_bytes(digest) >> (std::max(8 * digest.size(), n.bits()) - n.bits());
}

Signature textbook_signature(const Group &group, const Int &key, const Int &e, const Int &nonce)
{
    const Int n = group.parameters().order, r = group.mul_base(nonce).x % n;

    return {r, divide(e + r * key, nonce, n)};
}

std::vector<Bytes> awkward_digests(const Int &n)
{
    const size_t size = (n.bits() + 7) / 8;
    Inputs inputs;

    return {{},
            {0x80},
            inputs.bytes(size - 1),
            inputs.bytes(size),
            inputs.bytes(size + 1),
            inputs.bytes(2 * size + 3),
            Bytes(size, 0),
            Bytes(size + 8, 0xff),
            digest_of(n - 1, n),
            digest_of(n, n),
            digest_of((n + 1) % power_of_two(n.bits()), n)};
}

namespace
{

class CaseBuilder
{
public:
    explicit CaseBuilder(const ecjet_curve &curve) : curve(curve)
    {
        add_digests();
        add_collisions();
        add_large_x();
        add_wrapped_x();
    }

    std::vector<SignatureCase> cases;

private:
    void add_digests()
    {
        const Int secret = some_scalar();
        const Point key = group.mul_base(secret);

        for (const Bytes &digest : awkward_digests(n))
            cases.push_back(
                {"digest " + text(digest), key, digest,
                 textbook_signature(group, secret, integer_of(digest, n), some_scalar()),
                 ECJET_MATCH});
        const SignatureCase good = cases.back();
        const auto &[r, s] = good.signature;
        cases.push_back({"negated s", key, good.digest, {r, n - s}, ECJET_MATCH});
        cases.push_back({"wrong r", key, good.digest, {r + 1, s}, ECJET_MISMATCH});
        cases.push_back({"wrong s", key, good.digest, {r, s + 1}, ECJET_MISMATCH});
        cases.push_back({"wrong digest", key, {2}, {r, s}, ECJET_MISMATCH});
        cases.push_back({"wrong key", group.negate(key), good.digest, {r, s}, ECJET_MISMATCH});
        cases.push_back({"least r and s", key, good.digest, {1, 1}, ECJET_MISMATCH});
        cases.push_back({"greatest r and s", key, good.digest, {n - 1, n - 1}, ECJET_MISMATCH});
    }

    /* The signature under secret G whose verification computes u1 G + u2 Q. */
    void add_with_scalars(const std::string &name, const Int &secret, const Int &u1, const Int &u2)
    {
        const Point sum = group.mul_base((u1 + u2 * secret) % n);
        const Int r = sum.finite ? sum.x % n : some_scalar(), s = divide(r, u2, n);

        cases.push_back({name,
                         group.mul_base(secret),
                         digest_of(u1 * s % n, n),
                         {r, s},
                         sum.finite ? ECJET_MATCH : ECJET_AT_INFINITY});
    }

    void add_collisions()
    {
        const Int secret = some_scalar(), u = some_scalar(), high = power_of_two(n.bits() - 20);

        for (const int sign : {1, -1}) {
            const std::string how = sign > 0 ? ", equal" : ", opposite";

            add_with_scalars("whole products" + how, secret, sign * u * secret, u);
            add_with_scalars("the generator as key" + how, 1, sign * u, u);
            add_with_scalars("top digits" + how, 1, sign * high + 3, high + 5);
            add_with_scalars("u1 G and the key's first digit" + how, secret, sign * 3 * secret,
                             high + 3);
        }
    }

    /* Solves for the key under which (r, s) leads to the point. */
    void add_with_point(const std::string &name, const Point &point, const Int &r,
                        ecjet_verdict verdict)
    {
        const Int s = some_scalar(), e = some_scalar();
        const Point key =
            group.sum({{divide(s, r, n), point}, {divide(-e, r, n), parameters.generator}});

        cases.push_back({name, key, digest_of(e, n), {r, s}, verdict});
    }

    /* The first point of the subgroup from x on, in this direction. */
    std::optional<Point> point_from(Int x, int step) const
    {
        for (; x < parameters.field_limit(); x = x + step) {
            auto point = group.lift(x);
            if (point && !group.mul_by_adding(n, *point).finite)
                return point;
        }
        return std::nullopt;
    }

    void add_large_x()
    {
        for (uint64_t j = 1; j <= curve.cofactor; j++)
            if (const auto point = point_from(n * static_cast<int64_t>(j) + 1, 1))
                add_with_point("x = r + " + std::to_string(j) + " n", *point, point->x % n,
                               ECJET_MATCH);
        const Point last = point_from(parameters.field_limit() - 1, -1).value();
        add_with_point("the greatest x", last, last.x % n, ECJET_MATCH);
    }

    /* Some r + j n lies outside the field, and equals x only when wrongly reduced or cut short. */
    void add_wrapped_x()
    {
        const Point point = point_from(1, 1).value();
        const Int &x = point.x;

        add_with_point("the least x", point, x, ECJET_MATCH);
        for (const Int &alias :
             {curve.is_binary ? x ^ parameters.field : x + parameters.field,
              x + power_of_two(curve.field.bits), x + power_of_two(64 * curve.field.limbs)})
            add_with_point("r + j n = " + text(alias), point, alias % n, ECJET_MISMATCH);
    }

    Int some_scalar() { return inputs.uniform(n - 1) + 1; }

    const ecjet_curve &curve;
    const Group &group = reference_for(curve);
    const Parameters parameters = group.parameters();
    const Int &n = parameters.order;
    Inputs inputs;
};

} // namespace

const std::vector<SignatureCase> &signature_cases(const ecjet_curve &curve)
{
    static std::map<const ecjet_curve *, CaseBuilder> built;

    return built.try_emplace(&curve, curve).first->second.cases;
}

void one_shot_sha512(uint8_t digest[64], const ecjet_piece *pieces, size_t count)
{
    SHA512_CTX context;

    SHA512_Init(&context);
    for (size_t i = 0; i < count; i++)
        SHA512_Update(&context, pieces[i].data, pieces[i].size);
    SHA512_Final(digest, &context);
}

/* Blocks count from zero, and each later one is more significant. */
Int expected_nonce(const ecjet_curve &curve, const Int &key, const Int &e, const Bytes &seed)
{
    const Int n = value_of(curve.order),
              tag = value_of(curve.generator.x, curve) % power_of_two(32);
    const size_t size = (n.bits() + 63) / 64 * 8;
    Int wide;

    for (size_t block = 0; 512 * block < 8 * size + 128; block++) {
        Bytes message = {static_cast<uint8_t>(block)}, digest(SHA512_DIGEST_LENGTH);

        for (const Bytes &part : {tag.bytes(4), key.bytes(size), e.bytes(size), seed})
            message.insert(message.end(), part.begin(), part.end());
        SHA512(message.data(), message.size(), digest.data());
        wide = wide + (Int::from_bytes(digest) << 512 * block);
    }
    return wide % n;
}
