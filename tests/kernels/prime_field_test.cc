/* Field kernels. Exact comparison also shows that each result is fully reduced. */
#include "kernels/prime_fixture.h"

namespace
{

/* Modulo 2^bits, of a square that is 1 modulo 8. */
Int two_adic_root(const Int &square, size_t bits)
{
    Int root = 1;

    for (size_t bit = 3; bit < bits; bit++)
        if ((root * root - square) % power_of_two(bit + 1) != 0)
            root = root + power_of_two(bit - 1);
    return root;
}

class PrimeField : public PrimeKernelTest
{
protected:
    using Call = std::function<void(uint64_t *r, const uint64_t *a, const uint64_t *b)>;

    /* Tries each aliasing, and looks for writes to the operands or past the result. */
    bool gives(const Call &kernel, const Int &a, const Int &b, const Int &expected) const
    {
        const Limbs before[] = {guarded(a), guarded(b), guarded(p)}, result = guarded(expected % p);

        for (size_t second = a == b ? 0 : 1; second < 2; second++) {
            for (size_t target = 0; target < 3; target++) {
                std::vector<Limbs> slots(before, before + 3), after = slots;

                kernel(slots[target].data(), slots[0].data(), slots[second].data());
                after[target] = result;
                if (slots != after)
                    return false;
            }
        }
        return true;
    }

    void check(const Int &a, const Int &b) const
    {
        const auto sqr = [&](auto r, auto x, auto) { kernels.sqr(r, x); };
        const auto half = [&](auto r, auto x, auto) { kernels.half(r, x); };

        EXPECT_TRUE(gives(kernels.mul, a, b, a * b * inverse_radix)) << a << " * " << b;
        EXPECT_TRUE(gives(kernels.add, a, b, a + b)) << a << " + " << b;
        EXPECT_TRUE(gives(kernels.sub, a, b, a - b)) << a << " - " << b;
        EXPECT_TRUE(gives(sqr, a, b, a * a * inverse_radix)) << a << " squared";
        EXPECT_TRUE(gives(half, a, b, a * ((p + 1) >> 1))) << a << " halved";
    }

    const Int radix = encoded(1, curve), inverse_radix = decoded(1, curve);
    const std::vector<Int> edges = edges_below(p);

private:
    Limbs guarded(const Int &a) const
    {
        Limbs result = a.limbs(limbs);
        result.push_back(0x5a5a5a5a5a5a5a5a);
        return result;
    }
};

RUN_OVER(PrimeField, settings_for(prime_sets));

TEST_P(PrimeField, PairsOfEdgeValues)
{
    const size_t stride = under_slow_tool() ? 17 : 1;

    for (size_t i = 0; i < edges.size() * edges.size() && !HasFailure(); i += stride)
        check(edges[i / edges.size()], edges[i % edges.size()]);
}

/* So many that it checks only the two products, without aliasing. */
TEST_P(PrimeField, ProductsOfCarryProvokingValues)
{
    std::vector<Int> values;
    Limbs r(limbs);

    for (size_t i = rounds(is_tuned(&curve) ? 4000 : 800); i > 0; i--) {
        values.push_back(inputs.below(p));
        const Int &a = values.back(), scaled = a * inverse_radix % p;
        const Limbs left = a.limbs(limbs);

        kernels.sqr(r.data(), left.data());
        ASSERT_EQ(Int::from_limbs(r.data(), limbs), scaled * a % p) << a << " squared";
        for (int partner = 0; partner < 16; partner++) {
            const Int &b = values[inputs.index(values.size())];
            kernels.mul(r.data(), left.data(), b.limbs(limbs).data());
            ASSERT_EQ(Int::from_limbs(r.data(), limbs), scaled * b % p) << a << " * " << b;
        }
    }
}

TEST_P(PrimeField, ResultsSteeredToEdgeValues)
{
    for (size_t i = 0; i < rounds(is_tuned(&curve) ? 600 : 150) && !HasFailure(); i++) {
        const Int target = i % 2 == 0 ? edges[i / 2 % edges.size()] : inputs.below(p);
        const Int a = inputs.nonzero_below(p);

        check(a, divide(target * radix, a, p));
        check(a, (target - a) % p);
        check(a, (a - target) % p);
        check((target + target) % p, a);
        if (const auto root = square_root(target * radix % p, p)) {
            check(*root, *root);
            check(-*root % p, *root);
        }
    }
}

/* The low half of a product makes the multiples of p that reduce it. */
TEST_P(PrimeField, LowHalvesSteeredToRunsOfOnes)
{
    const size_t bits = p.bits() - 1;
    const Int limit = power_of_two(bits);

    for (size_t i = 0; i < rounds(100) && !HasFailure(); i++) {
        const Int a = 2 * inputs.uniform(limit >> 1) + 1;
        const Int multiple = limit - 1 - (inputs.below(limit) >> inputs.index(bits));
        const Int low = -multiple * p % limit, root = two_adic_root((low >> 3 << 3) + 1, bits);

        check(a, divide(low, a, limit));
        check(root, root);
    }
}

/*
 * Where p leaves its top limb short, a carry runs through every step of the reduction only for a
 * factor near the radix over p, and a result that is a fraction over that limb's range.
 */
TEST_P(PrimeField, ShortFactorsOfSimpleFractions)
{
    const Int range = power_of_two(p.bits() % 64);

    for (size_t i = 0; i < rounds(100) && !HasFailure(); i++) {
        const Int least = power_of_two(std::min(64 * limbs - p.bits() + i % 3, p.bits() - 2));
        const Int a = least + inputs.uniform(least), numerator = 1 + inputs.below(range);

        check(a, divide(numerator * radix, a * range, p));
    }

    /*
     * P-521's square carries so only if x^2 is dp modulo 2^567, for a d below 2^55. No such x below
     * p is known. This one exceeds p, but its square is under p times the radix, as reduction
     * needs.
     */
    if (p + 1 == power_of_two(521)) {
        const Int x = two_adic_root(7 * p, 523) * power_of_two(22);
        const auto sqr = [&](auto r, auto a, auto) { kernels.sqr(r, a); };

        EXPECT_TRUE(gives(sqr, x, x, x * x * inverse_radix));
    }
}

} // namespace
