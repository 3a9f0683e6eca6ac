/* src/base/limbs.h, modular.h and secret.h, at every length. */
#include "support/fixture.h"

namespace
{

constexpr ecjet_mask mask_of(bool condition)
{
    return condition ? ~ecjet_mask{0} : 0;
}

Int value(const Limbs &limbs)
{
    return Int::from_limbs(limbs.data(), limbs.size());
}

class LimbArrays : public testing::TestWithParam<size_t>
{
protected:
    const size_t n = GetParam();
    const Int radix = power_of_two(64 * n);
    Inputs inputs;
};

INSTANTIATE_TEST_SUITE_P(, LimbArrays, testing::Range<size_t>(1, ECJET_MAX_LIMBS + 1));

TEST_P(LimbArrays, ArithmeticCarriesOut)
{
    for (size_t i = rounds(500); i > 0; i--) {
        const Int a = inputs.below(radix), b = inputs.below(radix);
        const Limbs right = b.limbs(n), factor = {inputs.limb()};
        Limbs r = a.limbs(n + 1);

        r[n] = ecjet_limbs_add(r.data(), r.data(), right.data(), n);
        ASSERT_EQ(value(r), a + b);
        r = a.limbs(n + 1);
        r[n] = 0 - ecjet_limbs_sub(r.data(), r.data(), right.data(), n);
        ASSERT_EQ(value(r), (a - b) % (radix << 64));
        r = a.limbs(n + 1);
        r[n] = ecjet_limbs_add_product(r.data(), right.data(), factor[0], n);
        ASSERT_EQ(value(r), a + b * value(factor));
    }
}

TEST_P(LimbArrays, ComparisonsSeeEveryBit)
{
    for (size_t bit = 0; bit <= 64 * n; bit++) {
        const Int flip = power_of_two(bit) % radix, a = inputs.below(radix), b = a ^ flip;
        const Limbs left = a.limbs(n), right = b.limbs(n);
        Limbs chosen(n);

        ASSERT_EQ(ecjet_limbs_is_zero(flip.limbs(n).data(), n), mask_of(flip == 0));
        ASSERT_EQ(ecjet_limbs_equal(left.data(), right.data(), n), mask_of(a == b));
        ASSERT_EQ(ecjet_limbs_less(left.data(), right.data(), n), mask_of(a < b));
        ecjet_limbs_select(chosen.data(), mask_of(bit % 2), left.data(), right.data(), n);
        ASSERT_EQ(chosen, bit % 2 ? left : right);
    }
}

TEST_P(LimbArrays, BitFieldsAndShifts)
{
    for (size_t position = 0; position < 64 * n + 70; position++) {
        const Int a = inputs.uniform(radix);
        const auto count = static_cast<unsigned>(1 + inputs.index(63));
        Limbs limbs = a.limbs(n);

        limbs.push_back(~uint64_t{0});
        ASSERT_EQ(value({ecjet_limbs_bits(limbs.data(), n, position, count)}),
                  (a >> position) % power_of_two(count));
        ecjet_limbs_shift_right(limbs.data(), limbs.data(), count, n);
        ASSERT_EQ(Int::from_limbs(limbs.data(), n), a >> count);
    }
}

TEST_P(LimbArrays, BytesOfEveryLength)
{
    for (size_t size = 0; size <= 8 * n; size++) {
        const Bytes bytes = inputs.bytes(size);
        Limbs limbs(n, 1);
        Bytes written(size);

        ecjet_limbs_from_bytes(limbs.data(), n, bytes.data(), size);
        ASSERT_EQ(value(limbs), Int::from_bytes(bytes));
        ecjet_limbs_to_bytes(written.data(), size, limbs.data());
        ASSERT_EQ(written, bytes);
    }
}

TEST_P(LimbArrays, ModularArithmeticWithAnyOddModulus)
{
    for (size_t i = rounds(300); i > 0; i--) {
        const Int m = ((inputs.below(radix - (radix >> 63)) + (radix >> 63)) >> 1 << 1) + 1;
        const Int a = inputs.below(m), b = inputs.below(m), any = inputs.below(radix);
        const ecjet_modulus modulus = to_modulus(m);
        Limbs r(n);

        ecjet_modular_add(r.data(), a.limbs(n).data(), b.limbs(n).data(), modulus.value, n);
        ASSERT_EQ(value(r), (a + b) % m);
        ecjet_modular_sub(r.data(), a.limbs(n).data(), b.limbs(n).data(), modulus.value, n);
        ASSERT_EQ(value(r), (a - b) % m);
        const bool wide_first = i % 2 == 0;
        ecjet_modular_mul(r.data(), (wide_first ? any : a).limbs(n).data(),
                          (wide_first ? a : any).limbs(n).data(), modulus.value,
                          modulus.neg_inverse, n);
        ASSERT_EQ(value(r), divide(a * any, radix, m));
    }
}

TEST(Masks, AreAllOnesOrAllZeros)
{
    for (const Int &edge : edges_below(power_of_two(64))) {
        const uint64_t word = edge.limbs(1)[0];

        EXPECT_EQ(ecjet_mask_from_bit(word), mask_of(word % 2));
        EXPECT_EQ(ecjet_mask_if_zero(word), mask_of(word == 0));
        EXPECT_EQ(ecjet_mask_if_negative(static_cast<int64_t>(word)), mask_of(word >> 63));
    }
}

} // namespace
