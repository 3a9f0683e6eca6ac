#include "support/fixture.h"

namespace
{

/* Calls check(k, its scalar, its limb count, width) for every length and width. */
template <class Check> void for_many_scalars(Check check)
{
    Inputs inputs;

    for (size_t limbs = 1; limbs <= ECJET_MAX_LIMBS; limbs++) {
        const Int limit = power_of_two(64 * limbs);
        const ecjet_modulus shape = to_modulus(limit - 1);

        for (unsigned width = 2; width <= 12; width++) {
            for (size_t i = 0; i < rounds(20) && !testing::Test::HasFailure(); i++) {
                const Int k = i == 0 ? limit - 1 : i == 1 ? 0 : inputs.below(limit);
                SCOPED_TRACE(text(k) + ", width " + std::to_string(width));
                check(k, to_scalar(k, shape), limbs, width);
            }
        }
    }
}

Int with_sign(uint64_t magnitude, const ecjet_digit &digit)
{
    EXPECT_TRUE(digit.negative == 0 || digit.negative == ~ecjet_mask{0});
    return static_cast<int64_t>(digit.negative ? 0 - magnitude : magnitude);
}

TEST(Recoding, BoothDigitsSumToTheScalar)
{
    for_many_scalars([](const Int &k, const ecjet_scalar &scalar, size_t limbs, unsigned width) {
        Int sum;

        for (size_t window = 0; window <= k.bits() / width; window++) {
            const ecjet_digit digit = ecjet_booth_digit(&scalar, limbs, window, width);
            ASSERT_LE(digit.index, 1U << (width - 1));
            sum = sum + (with_sign(digit.index, digit) << window * width);
        }
        ASSERT_EQ(sum, k);
    });
}

TEST(Recoding, OddDigitsAndALeadingOneSumToTheScalar)
{
    for_many_scalars([](const Int &k, ecjet_scalar scalar, size_t limbs, unsigned width) {
        const size_t windows = (64 * limbs - 1 + width - 1) / width;
        Int sum = power_of_two(windows * width);

        scalar.limb[0] |= 1;
        for (size_t window = 0; window < windows; window++) {
            const ecjet_digit digit = ecjet_odd_digit(&scalar, limbs, window, width);
            ASSERT_LT(digit.index - 1, 1U << (width - 1));
            sum = sum + (with_sign(2 * digit.index - 1, digit) << window * width);
        }
        ASSERT_EQ(sum, (k >> 1 << 1) + 1);
    });
}

TEST(Recoding, NonAdjacentFormIsSparseAndFitsItsBound)
{
    for_many_scalars([](const Int &k, const ecjet_scalar &scalar, size_t limbs, unsigned width) {
        ecjet_sparse_digit digits[64 * ECJET_MAX_LIMBS];
        const size_t count = ecjet_wnaf_vartime(digits, &scalar, limbs, width);
        int first_free = 0;
        Int sum;

        ASSERT_LE(count, k.bits() / width + 1);
        for (size_t i = 0; i < count; i++) {
            const auto [position, value] = digits[i];
            ASSERT_TRUE(value % 2 != 0 && std::abs(value) < 1 << (width - 1)) << value;
            ASSERT_GE(position, first_free);
            first_free = position + static_cast<int>(width);
            sum = sum + (Int(value) << position);
        }
        ASSERT_EQ(sum, k);
    });
}

} // namespace
