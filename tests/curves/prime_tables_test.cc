/* Every entry of a prime curve's tables, against stock's additions. */
#include "kernels/prime_fixture.h"
#include "support/key_table.h"

namespace
{

class PrimeTables : public PrimeKernelTest
{
protected:
    void SetUp() override
    {
        PrimeKernelTest::SetUp();
        require(backend.key_table_size == rows_of(key_width) * entries_of(key_width) * 16 * limbs,
                "follow the layout");
    }

    /* The entries must be first, first + step... Returns the last of them. */
    Point check_row(const uint64_t *entry, size_t count, const Point &first,
                    const Point &step) const
    {
        const auto sum = reference.make(first), addend = reference.make(step);
        Point expected;

        for (size_t i = 0; i < count && !HasFailure(); i++, entry += 2 * limbs) {
            expected = reference.read(sum.get());
            EXPECT_EQ(Point(decoded(Int::from_limbs(entry, limbs), curve),
                            decoded(Int::from_limbs(entry + limbs, limbs), curve)),
                      expected)
                << "entry " << i << " from " << first;
            stock().EC_POINT_add(reference.get(), sum.get(), sum.get(), addend.get(), nullptr);
        }
        return expected;
    }

    void check_comb(const uint64_t *table, size_t width, Point base) const
    {
        const size_t entries = entries_of(width);

        for (size_t row = 0; row < rows_of(width); row++) {
            const Point last = check_row(table + row * entries * 2 * limbs, entries, base, base);
            base = reference.add(last, last);
        }
    }

    size_t rows_of(size_t width) const { return (n.bits() + width - 1) / width; }
    static size_t entries_of(size_t width) { return size_t{1} << (width - 1); }

    const size_t key_width = kernels.key_comb_width;
};

/* Backend's tests cover the tables of the tests' own curves well enough. */
std::vector<Setting> tuned_prime_sets()
{
    std::vector<Setting> settings;

    for (const Setting &setting : settings_for(prime_sets))
        if (is_tuned(setting.backend->curve))
            settings.push_back(setting);
    return settings;
}

RUN_OVER(PrimeTables, tuned_prime_sets());

TEST_P(PrimeTables, OfTheGenerator)
{
    check_comb(kernels.comb, kernels.comb_width, generator);
    if (parameters.a != 0)
        check_row(kernels.odd_multiples, 4 * entries_of(key_width), generator,
                  reference.add(generator, generator));
}

TEST_P(PrimeTables, OfAKey)
{
    const Point key = some_point();
    const KeyTable table(backend, with_some_z(key));

    check_comb(static_cast<const uint64_t *>(table.get()), key_width, key);
}

} // namespace
