/* Point kernels, with the exceptional behaviour that asm/lib/Ecjet/PrimeFormulas.pm states. */
#include "kernels/prime_fixture.h"

namespace
{

using Coordinates = std::vector<Int>; /* plain integers */

class PrimePoint : public PrimeKernelTest
{
protected:
    Limbs pack(const Coordinates &coordinates) const
    {
        Limbs packed;
        for (const Int &each : coordinates)
            for (const uint64_t limb : encoded(each, curve).limbs(limbs))
                packed.push_back(limb);
        return packed;
    }

    Coordinates unpack(const Limbs &packed) const
    {
        Coordinates coordinates;
        for (size_t i = 0; i < packed.size(); i += limbs)
            coordinates.push_back(decoded(Int::from_limbs(&packed[i], limbs), curve));
        return coordinates;
    }

    Int some_z() { return decoded(inputs.nonzero_below(p), curve); }

    /* Infinity gets any x and y. */
    Coordinates jacobian(const Point &a, const Int &z)
    {
        if (!a.finite)
            return {inputs.below(p), inputs.below(p), 0};
        return {a.x * z * z % p, a.y * z * z * z % p, z};
    }

    Coordinates projective(const Point &a, bool xyzz)
    {
        const Coordinates c = jacobian(a, some_z());
        return xyzz ? Coordinates{c[0], c[1], c[2] * c[2], c[2] * c[2] * c[2]} : c;
    }

    /* Takes Jacobian or XYZZ coordinates. */
    Point affine(const Coordinates &c) const
    {
        const Int zz = c.size() == 4 ? c[2] : c[2] * c[2], zzz = c.size() == 4 ? c[3] : zz * c[2];

        EXPECT_EQ(zz * zz * zz % p, zzz * zzz % p);
        return zz == 0 ? Point() : Point(divide(c[0], zz, p), divide(c[1], zzz, p));
    }

    /* Asks for a + b, with b passed negated half of the time. */
    Coordinates run(addition_kernel *kernel, const Point &a, const Point &b)
    {
        const bool negate = inputs.index(2) == 0;
        const Point passed = negate ? reference.negate(b) : b;
        const Limbs q = pack({passed.x, passed.y});
        Limbs sum =
            pack(projective(a, kernel == kernels.xyzz_add || kernel == kernels.xyzz_add_or_skip));
        Limbs operand = q;

        kernel(sum.data(), operand.data(), negate ? ~uint64_t{0} : 0);
        EXPECT_EQ(operand, q);
        return unpack(sum);
    }

    Point point_apart_from(const Point &a)
    {
        const Point b = some_point();
        return b.x == a.x ? reference.add(a, a) : b;
    }

    const size_t count = rounds(is_tuned(&curve) ? 200 : 25);
};

RUN_OVER(PrimePoint, settings_for(prime_sets));

TEST_P(PrimePoint, DoublesRepeatedlyAndScalesZByY)
{
    for (size_t i = 0; i < count; i++) {
        const Point a = i % 10 == 0 ? Point() : some_point();
        const Coordinates before = projective(a, false);
        const size_t times = 1 + i % 7;
        Limbs once = pack(before), many = once;

        kernels.jacobian_double(once.data(), 1);
        ASSERT_EQ(unpack(once)[2], before[1] * before[2] % p);
        kernels.jacobian_double(many.data(), times);
        ASSERT_EQ(affine(unpack(many)), reference.mul_by_adding(power_of_two(times), a)) << a;
    }
}

TEST_P(PrimePoint, EveryAdditionAddsDistinctPoints)
{
    for (size_t i = 0; i < count; i++) {
        const Point a = some_point(), b = point_apart_from(a), sum = reference.add(a, b);

        for (addition_kernel *kernel : {kernels.jacobian_add, kernels.jacobian_add_complete,
                                        kernels.xyzz_add, kernels.xyzz_add_or_skip})
            ASSERT_EQ(affine(run(kernel, a, b)), sum) << a << " + " << b;
    }
}

TEST_P(PrimePoint, IncompleteAdditionsTellEqualFromOpposite)
{
    for (size_t i = 0; i < count; i++) {
        const Point a = some_point();

        for (addition_kernel *kernel : {kernels.jacobian_add, kernels.xyzz_add}) {
            const Coordinates equal = run(kernel, a, a),
                              opposite = run(kernel, a, reference.negate(a));

            ASSERT_TRUE(equal[2] == 0 && equal[0] == 0) << a;
            ASSERT_TRUE(opposite[2] == 0 && opposite[0] != 0) << a;
        }
    }
}

TEST_P(PrimePoint, CompleteAdditionTakesEqualAndOppositePoints)
{
    for (size_t i = 0; i < count; i++) {
        const Point a = some_point();

        ASSERT_EQ(affine(run(kernels.jacobian_add_complete, a, a)), reference.add(a, a)) << a;
        ASSERT_EQ(affine(run(kernels.jacobian_add_complete, a, reference.negate(a))), Point()) << a;
    }
}

TEST_P(PrimePoint, CompleteAndSkippingAdditionsTakeInfinity)
{
    for (size_t i = 0; i < count; i++) {
        const Point a = some_point();

        for (addition_kernel *kernel : {kernels.jacobian_add_complete, kernels.xyzz_add_or_skip}) {
            ASSERT_EQ(affine(run(kernel, a, Point())), a);
            ASSERT_EQ(affine(run(kernel, Point(), a)), a);
            ASSERT_EQ(affine(run(kernel, Point(), Point())), Point());
        }
    }
}

TEST_P(PrimePoint, CoZStepAdvancesTheTermAndKeepsTheStep)
{
    for (size_t i = 0; i < count; i++) {
        const Point term = some_point(), step = point_apart_from(term);
        const Int z = some_z();
        const Coordinates t = jacobian(term, z), s = jacobian(step, z);
        Limbs pair = pack({t[0], t[1], s[0], s[1], z}), record(3 * limbs);

        kernels.coz_step(pair.data(), record.data());
        const Coordinates c = unpack(pair), r = unpack(record);
        ASSERT_EQ(affine({c[0], c[1], c[4]}), reference.add(term, step));
        ASSERT_EQ(affine({c[2], c[3], c[4]}), step);
        ASSERT_TRUE(r[0] == c[0] && r[1] == c[1] && r[2] * z % p == c[4]);
    }
}

} // namespace
