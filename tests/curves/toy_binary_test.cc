/*
 * The real algorithms on binary curves so small that the whole group, which is cyclic, is listed by
 * logarithm. Short of full depth, the two larger groups are sampled between their edges.
 */
#include "support/fixture.h"
#include "support/key_table.h"

extern "C" const ecjet_backend *const toy_binary_backends[];

namespace
{

struct SmallPoint {
    uint64_t x, y;
    bool finite;
};

/* Affine arithmetic by tables of logarithms, for a primitive polynomial. Stock is too slow. */
class ListedGroup
{
public:
    explicit ListedGroup(const ecjet_curve &curve)
        : a(curve.a.limb[0]), units((uint64_t{1} << curve.field.bits) - 1), log(units + 1)
    {
        const uint64_t count = curve.order.value[0] * curve.cofactor;

        for (uint64_t power = 1; exp.size() < units;) {
            log[power] = exp.size();
            exp.push_back(power);
            power = std::min(2 * power, 2 * power ^ curve.field.value[0]);
        }
        require(log[1] == 0, "use a polynomial that is not primitive");

        /* Points of order 2 have x = 0, and those of order 4 have x^4 = b. */
        uint64_t x = curve.cofactor == 2 ? 0 : curve.b.limb[0];
        for (size_t i = 2; i < curve.field.bits; i++)
            x = mul(x, x);
        const Point s = reference_for(curve).lift(static_cast<int64_t>(x)).value();
        const SmallPoint base = add({curve.generator.x.limb[0], curve.generator.y.limb[0], true},
                                    {x, s.y.limbs(1)[0], true});
        for (SmallPoint p = {}; points.empty() || p.finite; p = add(p, base))
            points.push_back(p);
        require(points.size() == count, "list the whole group");
    }

    uint64_t mul(uint64_t x, uint64_t y) const
    {
        return x && y ? exp[(log[x] + log[y]) % units] : 0;
    }
    uint64_t div(uint64_t x, uint64_t y) const { return mul(x, exp[(units - log[y]) % units]); }

    /* The multiples of G + S, where S has order h. */
    std::vector<SmallPoint> points;

private:
    SmallPoint add(const SmallPoint &p, const SmallPoint &q) const
    {
        if (!p.finite)
            return q;
        if (p.x == q.x && p.y == (q.x ^ q.y))
            return {};
        const uint64_t slope = p.x == q.x ? p.x ^ div(p.y, p.x) : div(p.y ^ q.y, p.x ^ q.x);
        const uint64_t x = mul(slope, slope) ^ slope ^ p.x ^ q.x ^ a;
        return {x, mul(slope, p.x ^ x) ^ x ^ p.y, true};
    }

    uint64_t a, units;
    std::vector<uint64_t> log, exp;
};

class ToyBinary : public CurveTest
{
protected:
    static const ListedGroup &list(const ecjet_curve &curve)
    {
        static std::map<const ecjet_curve *, ListedGroup> groups;

        return groups.try_emplace(&curve, curve).first->second;
    }

    ecjet_point at(uint64_t logarithm) const
    {
        const SmallPoint &p = listed.points[logarithm % count];

        return {{{p.x}}, {{p.y}}, {{p.finite}}};
    }

    bool is_at(const ecjet_point &p, uint64_t logarithm) const
    {
        const SmallPoint &want = listed.points[logarithm % count];

        return p.z.limb[0] == want.finite &&
               (!want.finite || (p.x.limb[0] == want.x && p.y.limb[0] == want.y));
    }

    const ecjet_element *blind()
    {
        factor.limb[0] = inputs.index(field_size);
        return factor.limb[0] % 4 != 0 ? &factor : nullptr;
    }

    /* Calls check on the numbers below the limit, until it returns false. */
    void for_all(uint64_t limit, const std::function<bool(uint64_t)> &check)
    {
        const uint64_t stride = at_full_depth() ? 1 : 1 + limit / 10000;

        for (uint64_t i = 0; i < limit; i++) {
            if ((i + 256) % order < 512 || inputs.index(stride) == 0) {
                ASSERT_TRUE(check(i)) << i;
            }
        }
    }

    /* The logarithm of a point that is equal or opposite up to a point of small order, or any. */
    uint64_t related_to(uint64_t logarithm)
    {
        const uint64_t bases[] = {0, logarithm, count - logarithm % count, inputs.index(count)};

        return (bases[inputs.index(4)] + order * inputs.index(curve.cofactor)) % count;
    }

    const ListedGroup &listed = list(curve);
    const uint64_t order = curve.order.value[0], count = order * curve.cofactor;
    const uint64_t field_size = uint64_t{1} << curve.field.bits;
    /* The logarithm of G: 1 modulo n and 0 modulo h. */
    const uint64_t g = (1 + (curve.cofactor - 1) * order * order) % count;

private:
    ecjet_element factor = {};
};

std::vector<Setting> toy_settings()
{
    std::vector<Setting> settings;

    for (const ecjet_backend *const *each = toy_binary_backends; *each != nullptr; each++)
        settings.push_back({(*each)->curve->name + std::string("_portable"), 0, *each});
    return settings;
}

RUN_OVER(ToyBinary, toy_settings());

TEST_P(ToyBinary, EveryMultipleOfTheGenerator)
{
    for_all(order, [&](uint64_t k) {
        const ecjet_scalar multiplier = {{k}};
        ecjet_point r;

        backend.multiply_base(&r, &multiplier, blind());
        return is_at(r, k * g);
    });
}

/* Which additions are exceptional depends only on the scalar and on the point's order. */
TEST_P(ToyBinary, EveryScalarOnAPointOfEveryOrder)
{
    for_all(count, [&](uint64_t k) {
        std::vector<uint64_t> logarithms = {order * (1 + inputs.index(curve.cofactor - 1))};

        for (uint64_t step = 1; step <= curve.cofactor; step *= 2)
            logarithms.push_back(step + curve.cofactor * inputs.index(order - 1));
        return std::all_of(logarithms.begin(), logarithms.end(), [&](uint64_t logarithm) {
            ecjet_term term = {at(logarithm), {{k}}};

            backend.multiply(&term.point, &term, blind());
            return is_at(term.point, k * logarithm);
        });
    });
}

TEST_P(ToyBinary, EveryPointAddsToItsRelatives)
{
    for_all(count, [&](uint64_t logarithm) {
        const uint64_t other = related_to(logarithm);
        ecjet_point p = at(logarithm), q = at(other);

        backend.add(&p, &p, &q);
        return is_at(p, logarithm + other);
    });
}

TEST_P(ToyBinary, EveryPointIsPlacedInOrOutsideTheSubgroup)
{
    for_all(count - 1, [&](uint64_t i) {
        const ecjet_point p = at(i + 1);

        return backend.is_on_curve(&p) &&
               backend.is_in_subgroup_vartime(&p) == ((i + 1) % curve.cofactor == 0);
    });
}

TEST_P(ToyBinary, EveryXDecompressesIfItHasAPoint)
{
    std::vector<uint64_t> logarithms(field_size);

    for (uint64_t i = 1; i < count; i++)
        logarithms[listed.points[i].x] = i;
    for_all(field_size, [&](uint64_t x) {
        const uint64_t logarithm = logarithms[x], bit = inputs.index(2);
        const bool is_listed_one = x == 0 || listed.div(listed.points[logarithm].y, x) % 2 == bit;
        const ecjet_element plain = {{x}};
        ecjet_point p = {plain, {{inputs.index(field_size)}}, {{1}}};

        if (logarithm == 0)
            return !backend.is_on_curve(&p) && !backend.decompress_vartime(&p, &plain, bit);
        return backend.decompress_vartime(&p, &plain, bit) &&
               is_at(p, is_listed_one ? logarithm : count - logarithm);
    });
}

/* u1 G is often equal or opposite to u2 Q, up to a point of small order. */
TEST_P(ToyBinary, EveryU2UnderKeysOfEveryKind)
{
    std::vector<uint64_t> keys = {g, count - g, 2, 3, 64 * g % count, 1 + inputs.index(count - 1)};
    std::vector<std::unique_ptr<KeyTable>> tables;

    for (uint64_t small = order; small < count; small += order)
        keys.insert(keys.end(), {small, (small + g) % count});
    tables.reserve(keys.size());
    for (const uint64_t key : keys)
        tables.push_back(std::make_unique<KeyTable>(backend, at(key)));
    for_all(count, [&](uint64_t i) {
        const size_t key = inputs.index(keys.size());
        const uint64_t u2 = i % order, u1 = related_to(u2 * keys[key]) % order;
        const ecjet_point q = at(keys[key]), sum = at(u1 * g + u2 * keys[key]);
        const uint64_t error = inputs.index(4) == 0;
        const ecjet_claim claim = {{{u1}}, {{u2}}, 1, {{{sum.x.limb[0] ^ error}}}};
        const ecjet_verdict if_finite = error ? ECJET_MISMATCH : ECJET_MATCH;
        const ecjet_verdict verdict = sum.z.limb[0] ? if_finite : ECJET_AT_INFINITY;

        return backend.check_vartime(&claim, &q) == verdict &&
               backend.check_with_table_vartime(&claim, tables[key]->get()) == verdict;
    });
}

/* The digest is solved for, so that the sum is the chosen point of any coset. */
TEST_P(ToyBinary, EveryPointVerifiesUnderItsOwnROnly)
{
    for_all(count - 1, [&](uint64_t i) {
        const uint64_t sum = i + 1, x = listed.points[sum].x;
        const uint64_t r = (inputs.index(4) > 0 ? x : x + field_size) % order;
        const uint64_t key = sum % curve.cofactor + curve.cofactor * (1 + inputs.index(order - 1));
        const ecjet_scalar digest = {{(sum + count - key) % order * r % order}};
        const ecjet_signature signature = {{{r}}, {{r}}};
        const ecjet_point q = at(key);

        return r == 0 || ecjet_ecdsa_verify_vartime(&backend, &q, nullptr, &digest, &signature) ==
                             (r == x % order ? ECJET_MATCH : ECJET_MISMATCH);
    });
}

} // namespace
