/* Conversions and checks of points, on good and bad input. */
#include "support/frontend_fixture.h"

namespace
{

using FrontendPoint = FrontendTest;
RUN_OVER(FrontendPoint, every_backend());

std::string state_of(const Group &g, const EC_POINT *p)
{
    Int x, y;
    std::string result = std::to_string(g.library.EC_POINT_is_on_curve(g.get(), p, nullptr));

    result += std::to_string(
        g.library.EC_POINT_get_affine_coordinates(g.get(), p, x.get(), nullptr, nullptr));
    result += std::to_string(
        g.library.EC_POINT_get_affine_coordinates(g.get(), p, nullptr, y.get(), nullptr));
    return result + text(Point(x, y));
}

TEST_P(FrontendPoint, TakesAndRefusesCoordinatesAsStockDoes)
{
    const Int &field = parameters.field, &x = generator.x, &y = generator.y;

    for (const Point &p :
         {generator, off_curve(), Point(0, 0), Point(field, y), Point(x + field, y),
          Point(x ^ field, y), Point(x, y - field), Point(-x, y), Point(x, y + (field << 640))}) {
        SCOPED_TRACE(text(p));
        expect_groups_like_stock([&](const Group &g) {
            const auto point = g.make();
            const int set = g.library.EC_POINT_set_affine_coordinates(
                g.get(), point.get(), p.x.get(), p.y.get(), nullptr);
            return std::to_string(set) + state_of(g, point.get());
        });
    }
}

TEST_P(FrontendPoint, RefusesMissingCoordinatesAndInfinityAsStockDoes)
{
    expect_groups_like_stock([&](const Group &g) {
        const auto point = g.make();
        const int set = g.library.EC_POINT_set_affine_coordinates(
            g.get(), point.get(), generator.x.get(), nullptr, nullptr);
        return std::to_string(set) + state_of(g, point.get());
    });
}

TEST_P(FrontendPoint, ReadsComparesAndAddsPointsWithDifferentZ)
{
    for (size_t i = 0; i < multiplications(20); i++) {
        const Point p = some_point();
        const auto affine = group.make(p), projective = group.make_projective(p),
                   sum = group.make();

        ASSERT_EQ(state_of(group, projective.get()), "111" + text(p));
        ASSERT_EQ(EC_POINT_cmp(group.get(), affine.get(), projective.get(), nullptr), 0);
        ASSERT_TRUE(EC_POINT_add(group.get(), sum.get(), affine.get(), projective.get(), nullptr));
        ASSERT_EQ(group.read(sum.get()), reference.add(p, p));
        ASSERT_TRUE(EC_POINT_invert(group.get(), affine.get(), nullptr));
        ASSERT_TRUE(EC_POINT_add(group.get(), sum.get(), affine.get(), projective.get(), nullptr));
        ASSERT_EQ(group.read(sum.get()), Point());
        ASSERT_TRUE(EC_POINT_make_affine(group.get(), projective.get(), nullptr));
        ASSERT_EQ(group.read(projective.get()), p);
    }
}

/* Half of all x have no point. */
TEST_P(FrontendPoint, DecompressesAndEncodesAsStockDoes)
{
    for (size_t i = 0; i < multiplications(40); i++) {
        const Int x = i < 2 ? 0 : inputs.below(power_of_two(8 * ecjet_field_size(&curve)));
        Bytes octets = x.bytes(1 + ecjet_field_size(&curve));

        octets[0] = 2 + i % 2;
        expect_groups_like_stock([&](const Group &g) {
            const auto p = g.make();

            if (!g.library.EC_POINT_oct2point(g.get(), p.get(), octets.data(), octets.size(),
                                              nullptr))
                return std::string("refused");
            return text(g.encode(p.get(), POINT_CONVERSION_HYBRID));
        });
    }
}

} // namespace
