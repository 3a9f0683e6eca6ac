/* Every entry of the binary curves' tables, against stock's sums. */
#include "support/binary_fixture.h"
#include "support/key_table.h"

extern "C" {
#include "curves/binary_layout.h"
}

namespace
{

size_t row_size(const binary_layout &layout)
{
    return layout.entry_size << (layout.comb_width - 1);
}

class BinaryTables : public BinaryTest
{
protected:
    const binary_layout &find_layout() const
    {
        const binary_layout *const *each = binary_layouts;

        while (*each != nullptr && (*each)->curve != &curve)
            each++;
        require(*each != nullptr, "find the curve's layout");
        return **each;
    }

    /* Entries are x and lambda, fully reduced, and y = x (lambda + x). */
    void check_odd_multiples(const uint64_t *entry, size_t count, const Point &p) const
    {
        const size_t limbs = curve.field.limbs;
        const auto multiple = reference.make(p), twice = reference.make(reference.add(p, p));

        for (size_t i = 0; i < count; i++, entry += 2 * limbs) {
            const Int x = Int::from_limbs(entry, limbs), l = Int::from_limbs(entry + limbs, limbs);

            ASSERT_LT(l, parameters.field_limit());
            ASSERT_EQ(Point(x, field.mul(x, l ^ x)), reference.read(multiple.get()))
                << 2 * i + 1 << " times " << p;
            ASSERT_TRUE(stock().EC_POINT_add(reference.get(), multiple.get(), multiple.get(),
                                             twice.get(), nullptr));
        }
    }

    void check_comb(const uint64_t *table, Point base) const
    {
        for (size_t row = 0; row < layout.comb_rows && !HasFailure(); row++) {
            check_odd_multiples(table + row * row_size(layout) / sizeof *table,
                                row_size(layout) / layout.entry_size, base);
            base = reference.mul_by_adding(power_of_two(2 * layout.comb_width), base);
        }
    }

    const binary_layout &layout = find_layout();
};

std::vector<Setting> every_binary_curve()
{
    std::vector<Setting> settings;

    for (const Setting &setting : every_curve())
        if (setting.backend->curve->is_binary)
            settings.push_back(setting);
    return settings;
}

RUN_OVER(BinaryTables, every_binary_curve());

TEST_P(BinaryTables, OfTheGenerator)
{
    ASSERT_GE(2 * layout.comb_rows * layout.comb_width, n.bits());
    check_comb(layout.comb, generator);
    check_odd_multiples(layout.odd_multiples, layout.odd_multiple_count, generator);
}

/* Entries come first in a key's table. */
TEST_P(BinaryTables, OfAKeyOutsideTheSubgroupOnEveryBackEnd)
{
    const Point key = point_at(coset_logarithms().back());
    const KeyTable table(backend, to_point(key, curve));

    EXPECT_LE(backend.key_table_size, 160U * 1024);
    check_comb(static_cast<const uint64_t *>(table.get()), key);
    for (const Setting &other : every_binary_backend()) {
        if (other.backend->curve == &curve && obstacle_to(other.features).empty()) {
            const KeyTable rebuilt(*other.backend, to_point(key, curve));

            EXPECT_EQ(memcmp(rebuilt.get(), table.get(), layout.comb_rows * row_size(layout)), 0)
                << other;
        }
    }
}

TEST(BinaryGeneratorTables, TogetherStayUnderOneAndAHalfMebibytes)
{
    size_t total = 0;

    for (const binary_layout *const *each = binary_layouts; *each != nullptr; each++)
        total += (*each)->comb_rows * row_size(**each) +
                 (*each)->odd_multiple_count * (*each)->entry_size;
    EXPECT_LT(total, 1536U * 1024);
}

} // namespace
