/* The operations of each Edwards back end: on 25519, and on a toy curve exhaustively. */
#include "support/edwards.h"

namespace
{

class EdwardsBackend : public EdwardsTest
{
protected:
    EdwardsPoint base_multiple(const Int &k) const
    {
        const ecjet_scalar multiplier = to_multiplier(k);
        ecjet_edwards_point r;

        backend.multiply_base(&r, &multiplier);
        return affine(r);
    }

    Int ladder(const Int &k, const Int &u) const
    {
        const ecjet_scalar multiplier = to_multiplier(k);
        const ecjet_folded start = to_folded(u);
        ecjet_edwards_point r;

        backend.ladder(&r, &multiplier, &start);
        return affine(r).x;
    }

    /* Near a fraction of the group's order, so Euclid meets a huge quotient, early or late. */
    Int with_a_long_quotient()
    {
        const Int multiple = 8 * curve.n;
        const Int denominator = power_of_two(4 + inputs.index(130)) + inputs.below(16);
        const Int numerator = inputs.index(2) == 0 ? Int(1) : inputs.below(denominator >> 3);
        const Int offset = inputs.below(power_of_two(1 + inputs.index(100)));

        return (multiple * numerator / denominator + offset) % curve.n;
    }

    void use_key(const EdwardsPoint &q)
    {
        key = {to_folded(q.x), to_folded(q.y), {{1}}};
        backend.build_key_table_vartime(table.data(), &key);
    }

    /* With the key's table and without. */
    void expect_combination(const Int &s, const Int &h, const EdwardsPoint &expected)
    {
        const ecjet_edwards_claim claim = {to_multiplier(s), to_multiplier(h)};
        const auto is_taken_for = [&](const EdwardsPoint &point) {
            const ecjet_edwards_point given = {to_folded(point.x), to_folded(point.y), {{1}}};

            return backend.check_vartime(&claim, &key, &given);
        };
        ecjet_edwards_point r;

        backend.combine_with_table_vartime(&r, &claim, table.data());
        backend.to_affine_vartime(&r, 1);
        ASSERT_EQ((EdwardsPoint{value_of(r.x), value_of(r.y)}), expected) << s << ", " << h;
        ASSERT_TRUE(is_taken_for(expected)) << s << ", " << h;
        ASSERT_FALSE(
            is_taken_for(curve.add(expected, near_misses[inputs.index(near_misses.size())])))
            << s << ", " << h;
    }

    /* Alone, in each place of a pair, and at each end of four. */
    void expect_decompression(const Int &y, bool is_odd) const
    {
        const ecjet_folded other = to_folded(from_little_endian(encoding_of(curve.generator)));
        const ecjet_folded tried = to_folded(y + (Int(is_odd) << 255));
        const ecjet_folded given[] = {other, other, other, tried, other, other, other};
        const std::optional<EdwardsPoint> expected = curve.lift(y, is_odd);
        ecjet_edwards_point q[std::size(given)];

        for (const auto &[first, count] : {std::pair(3, 1), {2, 2}, {3, 2}, {0, 4}, {3, 4}}) {
            q[3] = {};
            ASSERT_EQ(backend.decompress_vartime(q + first, given + first, count),
                      expected.has_value())
                << y;
            if (expected) {
                EXPECT_EQ((EdwardsPoint{value_of(q[3].x), value_of(q[3].y) % curve.p}), *expected);
            }
        }
    }

    /* An even multiplier would hide the difference of a point of small order. */
    const std::vector<EdwardsPoint> near_misses = [&] {
        std::vector<EdwardsPoint> points = curve.torsion();

        points[0] = curve.generator;
        return points;
    }();
    const Int multiplier_limit = power_of_two(curve.p.bits());
    ecjet_edwards_point key = {};
    Limbs table = Limbs(backend.key_table_size / 8);
};

RUN_OVER(EdwardsBackend, every_edwards_backend());

TEST_P(EdwardsBackend, MultipliesTheGeneratorNearZeroTheOrderAndTheLimit)
{
    const int reach = under_slow_tool() ? 2 : 256;

    for (const Int &first : {Int(0), curve.n - reach, multiplier_limit - 2 * reach}) {
        EdwardsPoint expected = curve.multiply(first, curve.generator);

        for (int i = 0; i < 2 * reach; i++, expected = curve.add(expected, curve.generator))
            ASSERT_EQ(base_multiple(first + i), expected) << first + i;
    }
    for (size_t i = multiplications(60); i > 0; i--) {
        const Int k = inputs.below(multiplier_limit);

        ASSERT_EQ(base_multiple(k), curve.multiply(k, curve.generator)) << k;
    }
}

TEST_P(EdwardsBackend, ClimbsFromAnyU)
{
    for (size_t i = multiplications(100); i > 0; i--) {
        const Int k =
            i % 4 == 0 ? curve.n + static_cast<int64_t>(i % 3) - 1 : inputs.below(multiplier_limit);
        const Int u = inputs.below(power_of_two(256));

        ASSERT_EQ(ladder(k, u), curve.ladder(k, u)) << k << ", " << u;
    }
}

TEST_P(EdwardsBackend, ClimbsOnACoreWithFewVectorUnits)
{
    const ForcedFeatures core(ecjet_cpu_features() | ECJET_CPU_NARROW_VECTOR);
    const Int k = inputs.below(curve.p), u = inputs.below(curve.p);

    EXPECT_EQ(ladder(k, u), curve.ladder(k, u));
}

TEST_P(EdwardsBackend, CombinesWithKeysOfAnyOrder)
{
    std::vector<EdwardsPoint> keys = curve.torsion();

    keys.resize(under_slow_tool() ? 0 : keys.size());
    keys.insert(keys.end(), {curve.generator, some_point(), some_point()});
    for (const EdwardsPoint &q : keys) {
        use_key(q);
        for (size_t i = multiplications(6); i > 0; i--) {
            const Int h = i % 3 == 0 ? with_a_long_quotient() : inputs.below(curve.n),
                      s = i == 1 ? h : inputs.below(curve.n);

            expect_combination(
                s, h,
                curve.add(curve.multiply(s, curve.generator), curve.negate(curve.multiply(h, q))));
        }
        expect_combination(0, 0, {});
    }
}

/* Each of these gives Euclid's algorithm a first quotient of 256 less that many bits. */
TEST_P(EdwardsBackend, CombinesWhenAQuotientPassesAWord)
{
    const EdwardsPoint q = some_point();

    use_key(q);
    for (const size_t bits : {128, 160, 193, 194, 195}) {
        const Int h = power_of_two(bits) % curve.n;

        expect_combination(1, h, curve.add(curve.generator, curve.negate(curve.multiply(h, q))));
    }
}

TEST_P(EdwardsBackend, Decompresses)
{
    for (const Int &y : {Int(0), Int(1), curve.p - 1, curve.p, curve.p + 1})
        for (const bool is_odd : {false, true})
            expect_decompression(y, is_odd);
    for (size_t i = rounds(200); i > 0; i--)
        expect_decompression(inputs.below(power_of_two(255)), i % 2 == 0);
}

TEST_P(EdwardsBackend, AZeroZDisturbsNoOtherPoint)
{
    const Int zeros[] = {0, curve.p, 2 * curve.p};

    for (const size_t count : {1, 2, 7, +ECJET_EDWARDS_SHARERS}) {
        std::vector<ecjet_edwards_point> points;
        std::vector<EdwardsPoint> expected;

        for (size_t i = 0; i < count; i++) {
            const Int x = inputs.below(power_of_two(256)), y = inputs.below(power_of_two(256));
            const Int z =
                inputs.index(3) == 0 ? zeros[inputs.index(3)] : inputs.below(power_of_two(256));
            const Int inverse = z % curve.p == 0 ? 0 : divide(1, z, curve.p);

            points.push_back({to_folded(x), to_folded(y), to_folded(z)});
            expected.push_back({x * inverse % curve.p, y * inverse % curve.p});
        }
        backend.to_affine(points.data(), count);
        for (size_t i = 0; i < count; i++)
            EXPECT_EQ((EdwardsPoint{value_of(points[i].x), value_of(points[i].y)}), expected[i]);
    }
}

class ToyEdwards : public EdwardsBackend
{
protected:
    /* Every point, as the multiples of one that generates the whole group. */
    std::vector<EdwardsPoint> all_points() const
    {
        const EdwardsPoint step = curve.add(curve.generator, curve.torsion()[1]);
        std::vector<EdwardsPoint> points = {{}};

        for (EdwardsPoint next = step; !(next == points[0]); next = curve.add(next, step))
            points.push_back(next);
        return points;
    }

    /* Every case at full depth on the processor's own instructions, and otherwise a spread of them.
     */
    size_t stride() const
    {
        return backend.features & ECJET_CPU_RENDERED_IFMA ? 257 : at_full_depth() ? 1 : 17;
    }

    Int u_of(const EdwardsPoint &q) const
    {
        return q.y == 1 ? 0 : divide((1 + q.y) % curve.p, (1 - q.y) % curve.p, curve.p);
    }
};

RUN_OVER(ToyEdwards, every_toy_edwards_backend());

TEST_P(ToyEdwards, MultipliesTheGeneratorByEveryMultiplier)
{
    EdwardsPoint expected;

    for (Int k = 0; k < multiplier_limit;
         k = k + 1, expected = curve.add(expected, curve.generator))
        ASSERT_EQ(base_multiple(k), expected) << k;
}

TEST_P(ToyEdwards, DecompressesEveryY)
{
    for (Int y = 0; y < multiplier_limit; y = y + 1)
        for (const bool is_odd : {false, true})
            expect_decompression(y, is_odd);
}

TEST_P(ToyEdwards, CombinesEveryKeyWithEveryH)
{
    const std::vector<EdwardsPoint> points = all_points();
    const size_t order = points.size() / 8;
    const size_t generator =
        std::find(points.begin(), points.end(), curve.generator) - points.begin();

    ASSERT_EQ(Int(order), curve.n);
    for (size_t q = 0, turn = 0; q < points.size(); q++) {
        use_key(points[q]);
        for (size_t h = 0; h < order && !HasFailure(); h++, turn++) {
            const size_t s = inputs.index(order);

            if (turn % stride() == 0)
                expect_combination(
                    static_cast<int64_t>(s), static_cast<int64_t>(h),
                    points[(s * generator + h * (points.size() - q)) % points.size()]);
        }
    }
}

TEST_P(ToyEdwards, ClimbsFromEveryPointByEveryMultiplier)
{
    const std::vector<EdwardsPoint> points = all_points();
    std::vector<Int> u(points.size());

    for (size_t q = 0; q < points.size(); q++)
        u[q] = u_of(points[q]);
    for (size_t q = 0, turn = 0; q <= points.size() / 2; q++) {
        for (size_t k = 0; k < size_t{1} << curve.p.bits(); k++) {
            if (turn++ % (stride() * stride()) == 0) {
                ASSERT_EQ(ladder(k, u[q]), u[k * q % points.size()]) << k << ", " << u[q];
            }
        }
    }
}

TEST_P(ToyEdwards, ClimbsFromEveryUOfTheTwistToo)
{
    for (Int u = 0; u < curve.p; u = u + 1) {
        const Int k = inputs.uniform(multiplier_limit);

        ASSERT_EQ(ladder(k, u), curve.ladder(k, u)) << k << ", " << u;
    }
}

} // namespace
