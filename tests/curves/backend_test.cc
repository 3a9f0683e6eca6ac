/* Every operation of every back end, against stock OpenSSL. */
#include "support/fixture.h"
#include "support/key_table.h"
#include "support/summation.h"

namespace
{

class Backend : public CurveTest
{
protected:
    /* Both multiplications alternate between blinded and not. */
    Point mul_base(const Int &k)
    {
        const ecjet_scalar multiplier = scalar(k);
        const ecjet_element blind = some_blind();
        ecjet_point r;

        backend.multiply_base(&r, &multiplier, inputs.index(2) ? &blind : nullptr);
        return value_of(r, curve);
    }

    /* The result overwrites an operand. */
    Point mul(const std::vector<Term> &terms)
    {
        const ecjet_element blind = some_blind();
        std::vector<ecjet_term> converted(terms.size());

        for (size_t i = 0; i < terms.size(); i++)
            converted[i] = {with_some_z(terms[i].point), scalar(terms[i].scalar)};
        ecjet_point &r = converted[inputs.index(terms.size())].point;
        const ecjet_element *factor = inputs.index(2) ? &blind : nullptr;

        if (terms.size() == 1)
            backend.multiply(&r, converted.data(), factor);
        else
            Summation(backend).of(&r, converted.data(), terms.size(), factor);
        return value_of(r, curve);
    }

    /* The right x must match in any place among wrong ones, and the wrong ones alone must not. */
    void check_claim(const Int &u1, const Int &u2, const Point &key, const KeyTable &table)
    {
        const Point sum = reference.sum({{u1, generator}, {u2, key}});
        const ecjet_point q = with_some_z(key);
        ecjet_claim claim = {scalar(u1), scalar(u2), 1 + inputs.index(ECJET_MAX_CANDIDATES), {}};

        for (ecjet_element &candidate : claim.candidates)
            candidate = to_element(sum.x, curve);
        for (size_t i = 0; i < claim.candidate_count; i++) {
            const Int wrong = sum.x ^ power_of_two(inputs.index(curve.field.bits - 1));
            claim.candidates[i] = to_element(wrong % parameters.field_limit(), curve);
        }
        for (const ecjet_verdict verdict : {ECJET_MISMATCH, ECJET_MATCH}) {
            const ecjet_verdict expected = sum.finite ? verdict : ECJET_AT_INFINITY;

            EXPECT_EQ(backend.check_vartime(&claim, &q), expected) << u1 << ", " << u2 << key;
            EXPECT_EQ(backend.check_with_table_vartime(&claim, table.get()), expected)
                << u1 << ", " << u2 << key;
            claim.candidates[inputs.index(claim.candidate_count)] = to_element(sum.x, curve);
        }
    }
};

RUN_OVER(Backend, every_generated_backend());

TEST_P(Backend, DescribesStocksCurve)
{
    const Parameters own = parameters_of(curve);
    const ecjet_modulus order = to_modulus(n), field = to_modulus(parameters.field);

    EXPECT_EQ(own.is_binary, parameters.is_binary);
    EXPECT_EQ(std::vector({own.field, own.a, own.b, own.order, own.cofactor}),
              std::vector({parameters.field, parameters.a, parameters.b, n, parameters.cofactor}));
    EXPECT_EQ(own.generator, generator);
    EXPECT_EQ(curve.field.bits, size_t(stock().EC_GROUP_get_degree(reference.get())));
    EXPECT_EQ(memcmp(&curve.order, &order, sizeof order), 0);
    EXPECT_TRUE(curve.is_binary || memcmp(&curve.field, &field, sizeof field) == 0);
    EXPECT_LE(curve.cofactor, ECJET_MAX_CANDIDATES - 1U);
}

TEST_P(Backend, EncodesAndDecodes)
{
    for (const Int &a : edges_below(parameters.field_limit())) {
        ecjet_element element = to_element(a, curve);

        backend.encode(&element, &element);
        ASSERT_EQ(value_of(element, curve), encoded(a, curve));
        backend.decode(&element, &element);
        ASSERT_EQ(value_of(element, curve), a);
    }
}

TEST_P(Backend, ChecksAndNormalisesPointsOnAndOffTheCurve)
{
    const Int limit = parameters.field_limit();

    for (size_t i = 0; i < multiplications(200); i++) {
        Point p = some_point();
        Int &damaged = i % 4 == 1 ? p.x : p.y;

        if (i % 2 == 1)
            damaged = (damaged ^ power_of_two(inputs.index(limit.bits() - 1))) % limit;
        const bool on_curve =
            stock().EC_POINT_is_on_curve(reference.get(), reference.make(p).get(), nullptr);
        ecjet_point point = with_some_z(p);
        ecjet_element x;

        ASSERT_EQ(backend.is_on_curve(&point), on_curve ? ~ecjet_mask{0} : 0) << p;
        backend.to_affine(&x, nullptr, &point);
        ASSERT_EQ(value_of(x, curve), p.x);
        if (!curve.is_binary) {
            backend.x_denominator(&x, &point);
            ASSERT_EQ(divide(value_of(point.x, curve), value_of(x, curve), limit), p.x);
        }
        backend.to_affine(&point.x, &point.y, &point);
        ASSERT_EQ(Point(value_of(point.x, curve), value_of(point.y, curve)), p);
    }
}

TEST_P(Backend, NormalisesInfinityToZeros)
{
    ecjet_point infinity = with_some_z(generator);
    ecjet_element x, y;

    infinity.z = to_element(0, curve);
    backend.to_affine(&x, nullptr, &infinity);
    EXPECT_EQ(value_of(x, curve), 0);
    backend.to_affine(&x, &y, &infinity);
    EXPECT_EQ(Point(value_of(x, curve), value_of(y, curve)), Point(0, 0));
}

TEST_P(Backend, AddsAnyTwoPoints)
{
    for (size_t i = 0; i < multiplications(20); i++) {
        const Point p = some_point();
        const Point points[] = {Point(), p, reference.negate(p), some_point()};

        for (const Point &a : points) {
            for (const Point &b : points) {
                ecjet_point slots[3] = {with_some_z(a), with_some_z(b)};
                ecjet_point &r = slots[inputs.index(3)];

                backend.add(&r, &slots[0], &slots[1]);
                ASSERT_EQ(value_of(r, curve), reference.add(a, b)) << a << " + " << b;
            }
        }
    }
}

/* A last window meets a doubling, if at all, at one of these. */
TEST_P(Backend, MultipliesByScalarsNearZeroAndTheOrder)
{
    const auto span = static_cast<int64_t>(std::min<size_t>(256, multiplications(1000)));
    const Point p = some_point();
    Point base_multiple, multiple;

    for (int64_t k = 0; k <= span; k++) {
        ASSERT_EQ(mul_base(k), base_multiple) << k;
        ASSERT_EQ(mul({{k, p}}), multiple) << k;
        ASSERT_EQ(mul_base(-Int(k) % n), reference.negate(base_multiple)) << "n - " << k;
        ASSERT_EQ(mul({{-Int(k) % n, p}}), reference.negate(multiple)) << "n - " << k;
        base_multiple = reference.add(base_multiple, generator);
        multiple = reference.add(multiple, p);
    }
}

TEST_P(Backend, MultipliesByAnyScalar)
{
    for (size_t i = 0; i < multiplications(200); i++) {
        const Int few_digits = Int(static_cast<int64_t>(inputs.index(256)))
                               << inputs.index(n.bits());
        const Int near_half = (n >> 1) + static_cast<int64_t>(i / 4 % 16) - 7;
        const Int k = i % 4 == 2 ? few_digits % n : i % 4 == 3 ? near_half : inputs.below(n);
        const Point p = some_point();

        ASSERT_EQ(mul_base(k), reference.mul_base(k)) << k;
        ASSERT_EQ(mul({{k, p}}), reference.mul(k, p)) << k << " " << p;
    }
}

TEST_P(Backend, SumsTermsThatMeetInAnyWay)
{
    const Point p = some_point(), minus_p = reference.negate(p);
    const Int k = inputs.uniform(n);
    const Point points[] = {p, minus_p, reference.add(p, p), some_point()};
    const Int scalars[] = {0, 1, k, n - k, n - 1, inputs.below(n)};

    EXPECT_EQ(mul({{k, p}, {k, minus_p}}), Point());
    EXPECT_EQ(mul({{k, p}, {k, p}}), reference.mul(k + k, p));
    EXPECT_EQ(mul({{32, p}, {31, minus_p}}), p);
    for (size_t i = 0; i < multiplications(30); i++) {
        std::vector<Term> terms(8 - i % 7);

        for (Term &term : terms)
            term = {scalars[inputs.index(std::size(scalars))],
                    points[inputs.index(std::size(points))]};
        ASSERT_EQ(mul(terms), reference.sum(terms)) << terms.size() << " terms";
    }
}

TEST_P(Backend, JudgesClaimsWithAndWithoutATable)
{
    const Int secret = inputs.uniform(n);

    for (const Int &d : {Int(1), secret}) {
        const Point key = reference.mul_base(d);
        const KeyTable table(backend, with_some_z(key));

        check_claim(0, 0, key, table);
        check_claim(0, inputs.below(n), key, table);
        check_claim(inputs.below(n), 0, key, table);
        for (size_t i = 0; i < multiplications(20) && !HasFailure(); i++) {
            const Int u = inputs.below(n);

            check_claim(inputs.below(n), u, key, table);
            check_claim((i % 2 ? u : -u) * d % n, u, key, table);
        }
    }
}

TEST_P(Backend, BlindingChangesAPrimeCurvesCoordinates)
{
    if (curve.is_binary)
        GTEST_SKIP() << "a binary curve's results are affine, so blinding does not show";
    /* Whichever window is the first that is not zero. */
    for (const Int &k : {Int(1), power_of_two(n.bits() / 2), power_of_two(n.bits() - 2), n - 1}) {
        const ecjet_term term = {curve.generator, scalar(k)};
        std::set<Int> seen;

        for (int factor = 0; factor < 3; factor++) {
            const ecjet_element blind = to_element(factor + 2, curve);
            ecjet_point r;

            backend.multiply_base(&r, &term.scalar, factor ? &blind : nullptr);
            seen.insert(value_of(r.z, curve));
            backend.multiply(&r, &term, factor ? &blind : nullptr);
            seen.insert(parameters.field + value_of(r.z, curve));
        }
        EXPECT_EQ(seen.size(), 6U) << k;
    }
}

TEST_P(Backend, AnyRandomBytesMakeAValidBlind)
{
    const size_t size = ecjet_field_size(&curve);
    std::set<Int> seen;

    for (const Bytes &random : {Bytes(size, 0), Bytes(size, 0xff), inputs.bytes(size)}) {
        ecjet_element blind;

        ecjet_blind_from_bytes(&blind, &curve.field, random.data());
        const Int value = value_of(blind, curve);
        EXPECT_TRUE(value != 0 && value < parameters.field_limit()) << value;
        EXPECT_TRUE(seen.insert(value).second);
    }
}

} // namespace
