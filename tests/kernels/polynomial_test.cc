/* The kernels for any trinomial or pentanomial, and the ladder step on them, against BN_GF2m_*. */
#include "support/polynomial_fixture.h"

namespace
{

constexpr size_t MAX_DEGREE = OPENSSL_ECC_MAX_FIELD_BITS;

/* Operands have exactly their limbs, for the sanitizer. */
class Polynomial : public PolynomialTest
{
protected:
    void check(const BinaryRing &ring, const Int &a, const Int &b)
    {
        const ecjet_polynomial p = ring.for_kernels();
        const size_t limbs = ecjet_polynomial_limbs(&p), place = inputs.index(3);
        const auto result = [&](const std::function<void(uint64_t *, Limbs *)> &operation) {
            Limbs slots[3] = {a.limbs(limbs), b.limbs(limbs), Limbs(limbs, ~uint64_t{0})};

            operation(slots[place].data(), slots);
            return Int::from_limbs(slots[place].data(), limbs);
        };
        ecjet_mask is_unit = 1;

        SCOPED_TRACE(text(a) + " and " + text(b) + " modulo " + text(ring.modulus));
        EXPECT_EQ(result([&](auto r, auto in) { kernels->mul(r, in[0].data(), in[1].data(), &p); }),
                  ring.mul(a, b));
        EXPECT_EQ(result([&](auto r, auto in) { kernels->sqr(r, in[0].data(), &p); }), ring.sqr(a));
        const Int inverse =
            result([&](auto r, auto in) { is_unit = kernels->invert(r, in[0].data(), &p); });
        EXPECT_EQ(is_unit, ring.is_unit(a) ? ~ecjet_mask{0} : 0);
        EXPECT_TRUE(!is_unit || (ring.mul(a, inverse) == 1 && inverse.bits() <= ring.degree));
        EXPECT_TRUE(a != 0 || inverse == 0);
    }

    void check_some(const Int &modulus, size_t count)
    {
        const BinaryRing ring(modulus);
        const Int limit = power_of_two(ring.degree);

        check(ring, limit - 1, limit - 1);
        for (size_t i = 0; i < count && !HasFailure(); i++)
            check(ring, inputs.below(limit), inputs.below(limit));
    }
};

RUN_OVER_POLYNOMIAL_KERNELS(Polynomial);

TEST_P(Polynomial, EveryDegree)
{
    for (size_t degree = 2; degree <= MAX_DEGREE && !HasFailure();
         degree += under_slow_tool() ? 13 : 1)
        check_some(some_polynomial(inputs, degree), rounds(3));
}

TEST_P(Polynomial, ExtremeTailsAtTheBoundsOfLimbs)
{
    std::vector<size_t> degrees = {MAX_DEGREE};

    for (size_t bound = 64; bound < MAX_DEGREE; bound += 64)
        degrees.insert(degrees.end(), {bound - 1, bound, bound + 1});
    for (const size_t m : degrees) {
        for (const Int &modulus :
             {polynomial_with({m, 1, 0}), polynomial_with({m, m - 1, 0}),
              polynomial_with({m, m / 2, 0}), polynomial_with({m, m - 1, m - 2, m - 3, 0})}) {
            check_some(modulus, rounds(3));
            for (const Int &a : {Int(0), Int(1), power_of_two(m - 1)})
                check(BinaryRing(modulus), a, power_of_two(m - 1));
            ASSERT_FALSE(HasFailure());
        }
    }
}

/* Most of these moduli are reducible. */
TEST_P(Polynomial, EveryElementOfEverySmallRing)
{
    for (int64_t modulus = 7; modulus < (under_slow_tool() ? 64 : 256); modulus += 2) {
        const int terms = __builtin_popcountll(modulus);
        const BinaryRing ring(modulus);

        for (int64_t a = 0; (terms == 3 || terms == 5) && a >> ring.degree == 0; a++)
            check(ring, a, inputs.uniform(power_of_two(ring.degree)));
        ASSERT_FALSE(HasFailure());
    }
}

/* The square of a trinomial is a trinomial. */
TEST_P(Polynomial, RefusesToInvertMultiplesOfALongFactor)
{
    for (size_t i = 0; i < rounds(40) && !HasFailure(); i++) {
        const size_t m = 2 + inputs.index(MAX_DEGREE / 2 - 1), k = 1 + inputs.index(m - 1);
        const BinaryRing ring(polynomial_with({2 * m, 2 * k, 0}));
        const Int a = ring.mul(polynomial_with({m, k, 0}), inputs.nonzero_below(power_of_two(m)));

        ASSERT_FALSE(ring.is_unit(a));
        check(ring, a, a);
    }
}

TEST_P(Polynomial, LadderStepFollowsItsFormulas)
{
    for (size_t i = 0; i < rounds(100); i++) {
        const BinaryRing ring(some_polynomial(inputs, 2 + inputs.index(MAX_DEGREE - 1)));
        const ecjet_polynomial p = ring.for_kernels();
        const size_t limbs = ecjet_polynomial_limbs(&p);
        const auto read = [&](const auto &a) { return Int::from_limbs(a.limb, limbs); };
        ecjet_element x, b;
        ecjet_x_only r, s;

        for (ecjet_element *each : {&x, &b, &r.x, &r.z, &s.x, &s.z})
            std::copy_n(inputs.below(power_of_two(ring.degree)).limbs(limbs).begin(), limbs,
                        each->limb);
        const Int u = ring.mul(read(r.x), read(s.z)), v = ring.mul(read(s.x), read(r.z));
        const std::vector<Int> expected = {
            ring.frobenius(read(r.x), 2) ^ ring.mul(read(b), ring.frobenius(read(r.z), 2)),
            ring.sqr(ring.mul(read(r.x), read(r.z))),
            ring.mul(read(x), ring.sqr(u ^ v)) ^ ring.mul(u, v), ring.sqr(u ^ v)};

        ecjet_generic_ladder_step(&r, &s, &x, &b, &p);
        ASSERT_EQ(std::vector({read(r.x), read(r.z), read(s.x), read(s.z)}), expected)
            << ring.modulus;
    }
}

} // namespace
