#include "fields/moduli.h"

TEST(SharedInversion, InvertsEachValueAndLeavesZerosAlone)
{
    Inputs inputs;

    for (const Int &m : test_moduli()) {
        const ecjet_modulus modulus = to_modulus(m);
        std::vector<ecjet_element> values(1 + inputs.index(ECJET_CHUNK));
        std::vector<Int> expected;

        for (ecjet_element &value : values) {
            const Int a = inputs.index(4) == 0 ? 0 : inputs.below(m);

            memcpy(&value, to_scalar(a, modulus).limb, sizeof value);
            expected.push_back(a == 0 ? 0 : divide(power_of_two(64 * modulus.limbs), a, m));
        }
        ecjet_invert_all(values.data(), values.size(), &modulus);
        for (size_t i = 0; i < values.size(); i++)
            EXPECT_EQ(Int::from_limbs(values[i].limb, modulus.limbs), expected[i]) << m;
    }
}
