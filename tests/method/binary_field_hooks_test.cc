/* The binary method's field hooks and unreduced coordinates, against stock. */
#include "support/binary_fixture.h"
#include "support/field_hooks.h"

namespace
{

using FrontendBinaryField = BinaryTest;
RUN_OVER(FrontendBinaryField, every_binary_backend());

/* The result is new, or takes the place of either operand. */
void expect_hooks_like_stock(const Group &own, const Group &reference, const Int &a, const Int &b,
                             size_t place)
{
    for (const auto hook : {HOOK_MUL, HOOK_SQR, HOOK_DIV, HOOK_INV}) {
        SCOPED_TRACE(std::to_string(hook) + " on " + text(a) + " and " + text(b));
        expect_like_stock([&](const Library &library) {
            Int slots[] = {a, b, 7};
            const int answer =
                test_call_field_hook((&library == &stock() ? reference : own).get(), hook,
                                     slots[place].get(), slots[0].get(), slots[1].get());

            return answer == 1 ? text(slots[place]) : "failed";
        });
    }
}

/* The second curve has the same field and another b, so it takes the generic kernels. */
TEST_P(FrontendBinaryField, HooksTakeAnyOperands)
{
    const Int limit = parameters.field_limit(), other_b = parameters.b ^ 2;
    const Group untuned(patched(),
                        EC_GROUP_new_curve_GF2m(parameters.field.get(), parameters.a.get(),
                                                other_b.get(), nullptr));
    std::vector<Int> values = {0, 1, limit - 1, limit, parameters.field, (limit << 700) + 1};

    for (size_t i = 0; i < rounds(6); i++)
        values.push_back(inputs.below(limit));
    for (const Group *g : {&group, &untuned}) {
        for (const Int &a : values) {
            const Int b = inputs.uniform(limit);

            expect_hooks_like_stock(*g, reference, a, b, inputs.index(3));
            expect_hooks_like_stock(*g, reference, b, a, inputs.index(3));
        }
    }
}

/* Stock stores such coordinates as they are, and its formulas reduce them or not. */
TEST_P(FrontendBinaryField, UnreducedCoordinatesBehaveAsInStock)
{
    const Int &f = parameters.field, &x = generator.x, &y = generator.y;

    for (const Point &p : {Point(x ^ f, y), Point(x, y ^ (f << 70))}) {
        SCOPED_TRACE(text(p));
        expect_like_stock([&](const Library &library) {
            const Group g(library, curve.name);
            const Key key(g, 5, p);
            const auto sum = g.make(generator);
            std::string result = text(g.add(p, g.mul_base(2))) + text(g.mul(5, p));

            result += std::to_string(
                library.EC_POINT_add(g.get(), sum.get(), sum.get(), g.make(p).get(), nullptr));
            result += text(g.encode(g.make(p).get(), POINT_CONVERSION_HYBRID));
            return result + std::to_string(library.EC_KEY_check_key(key.get()));
        });
    }
}

} // namespace
