/* Secret multiplication on prime curves that are not tuned. Each count of limbs has its kernels. */
#include "secrets/painted_stack.h"
#include "secrets/taint.h"
#include "support/ring_fixture.h"

namespace
{

/* 2^bits - offset is prime. */
constexpr std::pair<size_t, int> FIELDS[] = {{128, 159}, {192, 237}, {255, 19}, {320, 197},
                                             {384, 317}, {448, 203}, {480, 47}, {521, 1},
                                             {607, 1},   {661, 589}};

using ConstantTimeGenericPrime = UnderMemcheck<RingTest>;
RUN_OVER_RING_KERNELS(ConstantTimeGenericPrime);

TEST_P(ConstantTimeGenericPrime, MultiplyingThroughEcPoint)
{
    for (const auto &[bits, offset] : FIELDS) {
        Parameters p = some_curve(power_of_two(bits) - offset);

        /* A short order keeps this quick, and the loop does not depend on the field. */
        p.order = power_of_two(70) + 1;
        const Int k = inputs.uniform(p.order);
        const Point expected = Group(stock(), p).mul_base(k);
        const Group g = strict_group(p);
        const auto r = g.make();
        const FakeRandom random(patched(), [&](uint8_t *bytes, size_t size) {
            memcpy(bytes, inputs.bytes(size).data(), size);
            taint(bytes, size);
            return true;
        });

        taint(k.get());
        ASSERT_TRUE(EC_POINT_mul(g.get(), r.get(), k.get(), nullptr, nullptr, nullptr));
        EXPECT_TRUE(disclose(test_point_coordinate(r.get(), 0))) << bits;
        for (int i = 1; i < 3; i++)
            disclose(test_point_coordinate(r.get(), i));
        EXPECT_EQ(g.read(r.get()), expected);
    }
}

using StackGenericPrime = RingTest;
RUN_OVER_RING_KERNELS(StackGenericPrime);

TEST_P(StackGenericPrime, MultiplyingLeavesNoKeyOrProduct)
{
    for (const auto &[bits, offset] : FIELDS) {
        const Parameters p = some_curve(power_of_two(bits) - offset);
        const Int k = inputs.uniform(p.order);
        const Group g = strict_group(p);
        const auto r = g.make();
        const Limbs stack = stack_after([&] {
            require(EC_POINT_mul(g.get(), r.get(), k.get(), nullptr, nullptr, nullptr), "multiply");
        });
        const Point product = g.read(r.get());

        EXPECT_EQ(count_limbs(stack, {k, product.x, product.y}, p.field), 0U) << bits;
        EXPECT_GE(std::count(stack.begin(), stack.begin() + 32, 0), 30) << "deeper than the wipe";
    }
}

} // namespace
