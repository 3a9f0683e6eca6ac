/* The scalar kernels of 2^255 - 19, on operands that provoke each carry and each second fold. */
#include "support/edwards.h"

using Binary = void(uint64_t *, const uint64_t *, const uint64_t *);
using Unary = void(uint64_t *, const uint64_t *);

#if ECJET_X86_64
#define EACH_SET(X) X(portable) X(mul) X(mulx)
#else
#define EACH_SET(X) X(portable)
#endif
#define KERNEL(set, name) ecjet_c25519_##set##_##name
#define DECLARE(set)                                                                               \
    Binary KERNEL(set, mul), KERNEL(set, add), KERNEL(set, sub);                                   \
    Unary KERNEL(set, sqr), KERNEL(set, scale);
#define LIST(set)                                                                                  \
    {#set,                                                                                         \
     {KERNEL(set, mul), KERNEL(set, add), KERNEL(set, sub), KERNEL(set, sqr),                      \
      KERNEL(set, scale)}},

extern "C" {
EACH_SET(DECLARE)
#if ECJET_X86_64
Binary KERNEL(mul, add_narrow), KERNEL(mul, sub_narrow), KERNEL(mulx, add_narrow),
    KERNEL(mulx, sub_narrow);
#endif
}

namespace
{

constexpr int A24 = 121665;

struct Kernels {
    Binary *mul, *add, *sub;
    Unary *sqr, *scale;
};

const std::map<std::string, Kernels> &kernel_sets()
{
    static const std::map<std::string, Kernels> sets = {EACH_SET(LIST)};

    return sets;
}

std::vector<EdwardsSetting> scalar_backends()
{
    std::vector<EdwardsSetting> settings;

    for (const EdwardsSetting &each : every_edwards_backend())
        if (kernel_sets().count(each.backend->name) > 0)
            settings.push_back(each);
    return settings;
}

class EdwardsField : public EdwardsTest
{
protected:
    /* Into a third element, and over each operand. */
    void expect_result(Binary *kernel, const Int &a, const Int &b, const Int &expected) const
    {
        for (size_t target = 0; target < 3; target++) {
            ecjet_folded e[] = {to_folded(a), to_folded(b), {}};

            kernel(e[target].limb, e[0].limb, e[1].limb);
            ASSERT_EQ(value_of(e[target]) % curve.p, expected % curve.p) << a << ", " << b;
        }
    }

    void expect_all(const Int &a, const Int &b) const
    {
        ecjet_folded square = to_folded(a), scaled = square;

        expect_result(kernels.mul, a, b, a * b);
        expect_result(kernels.add, a, b, a + b);
        expect_result(kernels.sub, a, b, a - b);
        kernels.sqr(square.limb, square.limb);
        ASSERT_EQ(value_of(square) % curve.p, a * a % curve.p) << a;
        kernels.scale(scaled.limb, scaled.limb);
        ASSERT_EQ(value_of(scaled) % curve.p, a * A24 % curve.p) << a;
    }

    const Kernels &kernels = kernel_sets().at(backend.name);
    const Int limit = power_of_two(256);
};

RUN_OVER(EdwardsField, scalar_backends());

TEST_P(EdwardsField, Edges)
{
    std::vector<Int> edges = edges_below(limit);

    edges.insert(edges.end(), {19, 37, 38, curve.p, 2 * curve.p, limit - 37, limit - 39});
    for (size_t i = 0; i < edges.size() * edges.size() && !HasFailure();
         i += under_slow_tool() ? 37 : 1)
        expect_all(edges[i / edges.size()], edges[i % edges.size()]);
}

TEST_P(EdwardsField, OperandsThatProvokeCarries)
{
    for (size_t i = rounds(5000); i > 0 && !HasFailure(); i--)
        expect_all(inputs.below(limit), inputs.below(limit));
}

#if ECJET_X86_64
TEST_P(EdwardsField, NarrowOperands)
{
    const bool has_mulx = backend.features & ECJET_CPU_MULX;
    const Int half = power_of_two(255), narrow = half + power_of_two(38);
    const auto some_narrow = [&] {
        return inputs.index(2) == 0 ? inputs.below(narrow) : half + inputs.below(narrow - half);
    };

    if (backend.features == 0)
        GTEST_SKIP() << "only the assembly has narrow elements";
    for (size_t i = rounds(3000); i > 0 && !HasFailure(); i--) {
        const Int a = some_narrow(), b = some_narrow(), wide = inputs.below(limit);
        const Int nearly_b = (b + inputs.below(limit)) % limit;
        ecjet_folded e[] = {to_folded(wide), to_folded(inputs.below(limit)), {}, {}};

        expect_result(has_mulx ? KERNEL(mulx, add_narrow) : KERNEL(mul, add_narrow), a, b, a + b);
        for (const Int &x : {wide, nearly_b})
            expect_result(has_mulx ? KERNEL(mulx, sub_narrow) : KERNEL(mul, sub_narrow), x, b,
                          x - b);
        kernels.mul(e[1].limb, e[0].limb, e[1].limb);
        kernels.sqr(e[2].limb, e[0].limb);
        kernels.scale(e[3].limb, e[0].limb);
        for (size_t j = 1; j < 4; j++)
            ASSERT_LT(value_of(e[j]), narrow) << wide;
    }
}
#endif

/* A small residue is what makes a fold carry through every limb. */
TEST_P(EdwardsField, ProductsWithSmallResidues)
{
    for (size_t i = rounds(2000); i > 0 && !HasFailure(); i--) {
        const Int a = 1 + inputs.uniform(curve.p - 1);
        const Int result = i % 2 == 0 ? inputs.uniform(1500) : inputs.below(curve.p);

        expect_all(a + curve.p, divide(result, a, curve.p) + curve.p);
        expect_all(square_root(result, curve.p).value_or(0) + curve.p, a);
        expect_all(divide(result, A24, curve.p) + curve.p, a);
    }
}

} // namespace
