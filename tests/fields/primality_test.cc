#include "fields/moduli.h"
#include "support/ring_fixture.h"

namespace
{

class Primality : public RingTest
{
protected:
    static bool passes(const Int &m)
    {
        const ecjet_ring ring = ring_of(m);

        return ecjet_is_prime_vartime(&ring);
    }
};

RUN_OVER_RING_KERNELS(Primality);

TEST_P(Primality, AcceptsPrimesOfEverySize)
{
    for (const Int &m : test_moduli())
        EXPECT_TRUE(m.bits() <= 64 || passes(m)) << m;
    for (size_t i = 0; i < rounds(40); i++) {
        const Int m = some_prime(65 + inputs.index(100));

        EXPECT_TRUE(passes(m)) << m;
    }
}

/* The range has pseudoprimes to each of the two tests. */
TEST_P(Primality, AgreesWithASieve)
{
    std::vector<bool> is_composite(1000 + rounds(40000));

    for (size_t m = 2; m < is_composite.size(); m++) {
        for (size_t multiple = 2 * m; multiple < is_composite.size(); multiple += m)
            is_composite[multiple] = true;
        if (m > 256 && m % 2 == 1) {
            ASSERT_EQ(passes(static_cast<int64_t>(m)), !is_composite[m]) << m;
        }
    }
}

/* Composite Mersenne numbers of prime exponent, and Fermat numbers, pass the test to base 2. */
TEST_P(Primality, RefusesStrongPseudoprimesSquaresAndProducts)
{
    const Int p = some_prime(70), q = some_prime(130);

    for (const size_t exponent : {67, 71, 257, 523, 659})
        EXPECT_FALSE(passes(power_of_two(exponent) - 1)) << exponent;
    for (const size_t exponent : {64, 128, 256, 512})
        EXPECT_FALSE(passes(power_of_two(exponent) + 1)) << exponent;
    for (const Int &m : {Int(1093) * 1093, Int(3511) * 3511, p * p, p * q, 3 * q})
        EXPECT_FALSE(passes(m)) << m;
}

} // namespace
