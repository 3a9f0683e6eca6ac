/* Each binary field's kernels, against BN_GF2m_*. */
#include "kernels/binary_kernel_fixture.h"

namespace
{

using Slots = std::vector<Int>;
using Places = std::array<size_t, BINARY_SLOTS>;

class BinaryField : public BinaryKernelTest
{
protected:
    Slots run(binary_field_operation operation, Slots slots, const Places &at) const
    {
        ecjet_element elements[BINARY_SLOTS];

        slots.resize(BINARY_SLOTS);
        for (size_t i = 0; i < BINARY_SLOTS; i++)
            elements[i] = to_element(slots[i], curve);
        EXPECT_TRUE(kernels.on_field(operation, elements, at.data())) << "a spare limb is set";
        for (size_t i = 0; i < BINARY_SLOTS; i++) {
            slots[i] = value_of(elements[i], curve);
            EXPECT_LT(slots[i], operand_limit);
        }
        return slots;
    }

    Int apply(binary_field_operation operation, const Int &a) const
    {
        return run(operation, {a}, {})[0];
    }

    Slots reduced(Slots slots) const
    {
        for (Int &slot : slots)
            slot = field.reduce(slot);
        return slots;
    }

    Slots some_slots()
    {
        Slots slots(BINARY_SLOTS);

        for (Int &slot : slots)
            slot = inputs.below(operand_limit);
        return slots;
    }

    Places some_places(size_t choices)
    {
        Places at;

        for (size_t &place : at)
            place = inputs.index(choices);
        return at;
    }

    std::vector<Int> operands(size_t count)
    {
        std::vector<Int> values = {0, 1, 2, parameters.field_limit() - 1, operand_limit - 1};

        for (; count > 0; count--)
            values.push_back(inputs.below(operand_limit));
        return values;
    }
};

RUN_OVER(BinaryField, BinaryKernelTest::settings());

/* Squaring and reduction are linear, so the powers of z prove them for every operand. */
TEST_P(BinaryField, SquaresAndReducesEveryPowerOfZ)
{
    for (Int a = 1; a < operand_limit; a = a << 1) {
        const Int other = (operand_limit - 1) ^ a;
        const Slots squares = {field.sqr(a), 0, 0, field.sqr(other), 0, 0};

        ASSERT_EQ(apply(FE_STORE, a), field.reduce(a)) << a;
        ASSERT_EQ(field.reduce(apply(FE_SQR, a)), squares[0]) << a;
        ASSERT_EQ(reduced(run(FE2_SQR, {a, 0, 0, other}, {})), squares) << a;
        ASSERT_EQ(field.sqr(apply(FE_SQRT, a)), field.reduce(a)) << a;
    }
}

TEST_P(BinaryField, MultipliesEveryPowerOfZByDenseOperands)
{
    for (Int a = 1; a < operand_limit; a = a << 1) {
        const Int ones = operand_limit - 1, any = inputs.uniform(operand_limit);

        ASSERT_EQ(field.reduce(run(FE_MUL, {a, ones}, {0, 0, 1})[0]), field.mul(a, ones)) << a;
        ASSERT_EQ(field.reduce(run(FE_MUL, {any, a}, {0, 0, 1})[0]), field.mul(a, any)) << a;
    }
}

/* A wrong schedule is still bilinear, and so is wrong on at least a quarter of these. */
TEST_P(BinaryField, MultipliesUniformOperands)
{
    for (size_t i = rounds(200); i > 0; i--) {
        const Int a = inputs.uniform(operand_limit), b = inputs.uniform(operand_limit);

        ASSERT_EQ(field.reduce(run(FE_MUL, {a, b}, {0, 0, 1})[0]), field.mul(a, b)) << a << b;
    }
}

TEST_P(BinaryField, MultipliesAndSquaresWithAnyAliasing)
{
    for (size_t i = 0; i < rounds(300); i++) {
        const Slots in = some_slots();
        const Places at = some_places(3);
        Slots expected = reduced(in);

        expected[at[0]] = field.mul(in[at[1]], in[at[2]]);
        ASSERT_EQ(reduced(run(FE_MUL, in, at)), expected);
        expected[at[0]] = field.sqr(in[at[1]]);
        ASSERT_EQ(reduced(run(FE_SQR, in, at)), expected);
    }
}

/* The first result may be anything but the second result or one of its operands. */
TEST_P(BinaryField, TakesTwoProductsAtOnce)
{
    for (size_t i = 0; i < rounds(400); i++) {
        const Slots in = some_slots();
        const auto [r, a, b, s, c, d] = some_places(BINARY_SLOTS);
        Slots expected = reduced(in);

        if (r == s || r == c || r == d)
            continue;
        expected[r] = field.mul(in[a], in[b]);
        expected[s] = field.mul(in[c], in[d]);
        ASSERT_EQ(reduced(run(FE_MUL_TWO, in, {r, a, b, s, c, d})), expected);
        expected[r] = field.sqr(in[a]);
        expected[s] = field.sqr(in[c]);
        ASSERT_EQ(reduced(run(FE_SQR_TWO, in, {r, a, s, c})), expected);
    }
}

TEST_P(BinaryField, KeepsTheHalvesOfAPairApart)
{
    for (size_t i = 0; i < rounds(100); i++) {
        const Slots in = some_slots();
        const Places at = some_places(3);

        for (const auto operation :
             {FE2_MUL, FE2_SQR, FE2_ADD, FE2_ADD_IF_FIRST, FE2_ADD_IF_SECOND}) {
            Slots expected = in;

            for (const size_t half : {0, 3}) {
                const Int &a = in[half + at[1]], &b = in[half + at[2]];
                Int &r = expected[half + at[0]];

                if (operation == FE2_MUL || operation == FE2_SQR)
                    r = field.mul(a, operation == FE2_MUL ? b : a);
                else if (operation == FE2_ADD)
                    r = a ^ b;
                else if ((operation == FE2_ADD_IF_FIRST) == (half == 0))
                    r = r ^ a;
            }
            ASSERT_EQ(reduced(run(operation, in, at)), reduced(expected)) << operation;
        }
    }
}

TEST_P(BinaryField, TakesEveryMultipleOfThePolynomialForZero)
{
    for (size_t bit = 0; bit < curve.field.bits; bit++) {
        const Int shifted = parameters.field << bit;
        const Int zero = shifted < operand_limit ? shifted : unreduced(0);

        ASSERT_EQ(apply(FE_IS_ZERO, zero), 1) << zero;
        ASSERT_EQ(apply(FE_IS_ZERO, zero ^ power_of_two(bit)), 0) << zero << ", " << bit;
    }
    EXPECT_EQ(apply(FE_INVERSE, unreduced(0)), 0);
}

TEST_P(BinaryField, Inverts)
{
    for (const Int &a : operands(rounds(100)))
        ASSERT_EQ(field.mul(apply(FE_INVERSE, a), a), field.reduce(a) != 0) << a;
}

/* The half-trace's equation has a solution only if the constant in it is the true trace. */
TEST_P(BinaryField, TakesTracesAndHalfTraces)
{
    const size_t stride = at_full_depth() ? 1 : 16;
    std::vector<Int> values = operands(rounds(10));

    for (const Int &a : values)
        ASSERT_EQ(apply(FE_TRACE, a), field.trace(a)) << a;
    for (size_t bit = 0; bit + 1 < operand_limit.bits(); bit++) {
        const Int a = power_of_two(bit);

        ASSERT_EQ(apply(FE_TRACE, field.sqr(a) ^ a), 0) << bit;
        if (bit % stride == 0)
            values.push_back(a);
    }
    for (const Int &a : values) {
        const Int half = apply(FE_HALF_TRACE, a);

        ASSERT_EQ(field.reduce(field.sqr(half) ^ half ^ a), apply(FE_TRACE, a)) << a;
    }
}

} // namespace
