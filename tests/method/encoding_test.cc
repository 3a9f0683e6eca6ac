/* Compressed, uncompressed and hybrid points on every tuned curve, against stock. */
#include "support/frontend_fixture.h"

namespace
{

class FrontendEncoding : public FrontendTest
{
protected:
    static std::string every_form(const Group &g, const EC_POINT *p)
    {
        std::string result;

        for (const auto form :
             {POINT_CONVERSION_COMPRESSED, POINT_CONVERSION_UNCOMPRESSED, POINT_CONVERSION_HYBRID})
            result += text(g.encode(p, form)) + " ";
        return result;
    }

    void expect_named_group_like_stock(
        const std::function<int(const Group &, EC_POINT *)> &set_point) const
    {
        expect_like_stock([&](const Library &library) {
            const Group &g = &library == &stock() ? reference : group;
            const auto p = g.make(generator);
            const int answer = set_point(g, p.get());

            return std::to_string(answer) + (answer ? every_form(g, p.get()) : "");
        });
    }

    const size_t size = ecjet_field_size(&curve);
    const Int limit = parameters.field_limit();
};

RUN_OVER(FrontendEncoding, every_backend());

TEST_P(FrontendEncoding, DecompressesAnyXWithAnyBit)
{
    const Int &x = generator.x;
    std::vector<Int> values = {0,
                               1,
                               2,
                               limit - 1,
                               limit,
                               parameters.field,
                               x + parameters.field,
                               -x,
                               x,
                               x ^ parameters.field,
                               x + (limit << 700)};

    for (size_t i = 0; i < multiplications(32); i++)
        values.push_back(inputs.below(limit));
    for (const Int &value : values) {
        SCOPED_TRACE(text(value));
        for (const int bit : {0, inputs.index(2) ? 1 : -2})
            expect_named_group_like_stock([&](const Group &g, EC_POINT *p) {
                return g.library.EC_POINT_set_compressed_coordinates(g.get(), p, value.get(), bit,
                                                                     nullptr);
            });
    }
}

TEST_P(FrontendEncoding, ReadsEveryPrefixOnGoodAndBadPoints)
{
    const Int too_long = power_of_two(8 * size) - 1;
    std::vector<Point> points = {generator, off_curve(), {0, 0}, {too_long, generator.y}};

    for (const int x : {0, 1})
        if (const auto p = reference.lift(x))
            points.insert(points.end(), {*p, reference.negate(*p)});
    for (const Point &point : points) {
        for (uint8_t prefix = 0; prefix <= 8; prefix++) {
            Bytes octets = ((point.x << 8 * size) + point.y).bytes(1 + 2 * size);

            octets[0] = prefix;
            octets.resize(1 + size * std::min(prefix / 2, 2));
            SCOPED_TRACE(text(octets));
            expect_named_group_like_stock([&](const Group &g, EC_POINT *p) {
                return g.library.EC_POINT_oct2point(g.get(), p, octets.data(), octets.size(),
                                                    nullptr);
            });
        }
    }
}

} // namespace
