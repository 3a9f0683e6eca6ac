/* The recodings in tau keep the promises of tau.h, on every Koblitz curve. */
#include "support/fixture.h"

extern "C" {
#include "curves/binary_layout.h"
}

namespace
{

/* a + b tau */
struct Element {
    Int a, b;
};

std::vector<const binary_layout *> koblitz_layouts()
{
    std::vector<const binary_layout *> found;

    for (const binary_layout *const *each = binary_layouts; *each != nullptr; each++)
        if ((*each)->ring.degree != 0)
            found.push_back(*each);
    return found;
}

class Tau : public testing::TestWithParam<const binary_layout *>
{
protected:
    Element product(const Element &x, const Element &y) const
    {
        const Int top = x.b * y.b;

        return {x.a * y.a - 2 * top, x.a * y.b + x.b * y.a + mu * top};
    }

    Element conjugate(const Element &x) const { return {x.a + mu * x.b, -x.b}; }

    /* tau^0 to past the highest digit. */
    std::vector<Element> list_powers() const
    {
        std::vector<Element> list = {{1, 0}};

        while (list.size() < m + 32)
            list.push_back(product(list.back(), {0, 1}));
        return list;
    }

    /* The modulus divides x if its norm divides x times its conjugate. */
    bool sum_to(const std::vector<ecjet_sparse_digit> &digits, const Int &k) const
    {
        Element x = {-k, 0};

        for (const auto &[position, value] : digits)
            x = {x.a + value * powers.at(position).a, x.b + value * powers.at(position).b};
        x = product(x, conjugate(modulus));
        return x.a % norm == 0 && x.b % norm == 0;
    }

    /* With multiples of the norm, where quotients are exact, and its halves, where they tie. */
    std::vector<Int> scalars(size_t random_count)
    {
        const Int limit = power_of_two(m + 1);
        std::vector<Int> list = {limit - 1, limit - 2};

        for (int64_t quarters = 0; quarters <= 8; quarters++)
            for (int64_t offset = -1; offset <= 2; offset++)
                list.push_back(((norm * quarters >> 2) + offset) % limit);
        for (size_t bit = 0; bit <= m; bit += at_full_depth() ? 1 : 37)
            list.insert(list.end(), {power_of_two(bit), power_of_two(bit) - 1});
        for (size_t i = 0; i < rounds(random_count); i++)
            list.insert(list.end(), {static_cast<int64_t>(i), inputs.below(limit)});
        return list;
    }

    const ecjet_tau_ring &ring = GetParam()->ring;
    const ecjet_curve &curve = *GetParam()->curve;
    const size_t m = curve.field.bits;
    const int64_t mu = curve.a.limb[0] == 1 ? 1 : -1;
    const std::vector<Element> powers = list_powers();
    const Element modulus = {powers[m].a - 1, powers[m].b};
    const Int norm = product(modulus, conjugate(modulus)).a;
    Inputs inputs;
};

INSTANTIATE_TEST_SUITE_P(, Tau, testing::ValuesIn(koblitz_layouts()),
                         [](const auto &info) { return info.param->curve->name; });

TEST_P(Tau, TheNormOfTheModulusCountsThePoints)
{
    const Parameters parameters = reference_for(curve).parameters();

    EXPECT_EQ(norm, parameters.order * parameters.cofactor);
}

TEST_P(Tau, RegularDigitsAreOddBoundedAndSumToTheScalar)
{
    for (const Int &k : scalars(100)) {
        const size_t count = ECJET_TAU_DIGITS(m), shift = ECJET_TAU_SHIFT;
        const ecjet_scalar scalar = to_scalar(k, curve.order);
        std::vector<int8_t> digits(count + 2);
        std::vector<ecjet_sparse_digit> placed;

        ecjet_tau_regular(digits.data(), &ring, &scalar);
        for (size_t i = 0; i < digits.size(); i++) {
            const size_t position = i <= count ? shift * i : shift * count + 1;

            ASSERT_TRUE(i > count || digits[i] % 2 != 0) << k << ", digit " << i;
            ASSERT_LT(std::abs(digits[i]), (1 << shift) - (i < count ? 0 : 2)) << k;
            placed.push_back({static_cast<int16_t>(position), digits[i]});
        }
        ASSERT_TRUE(sum_to(placed, k)) << k;
    }
}

/* Only the top few digits may stand closer than the width, and none are adjacent. */
TEST_P(Tau, SparseDigitsAreOddBoundedAndSumToTheScalar)
{
    for (const Int &k : scalars(30)) {
        for (int width = 2; width <= 8; width++) {
            const ecjet_scalar scalar = to_scalar(k, curve.order);
            std::vector<ecjet_sparse_digit> digits(ECJET_TAU_NAF_DIGITS(m));
            const size_t count = ecjet_tau_naf_vartime(digits.data(), &ring, &scalar, width);

            ASSERT_LE(count, std::min(digits.size(), m / width + 10)) << k << ", width " << width;
            digits.resize(count);
            for (size_t i = 0; i < count; i++) {
                const int gap = i + 10 < count ? width : 2;

                ASSERT_TRUE(digits[i].value % 2 != 0 &&
                            std::abs(digits[i].value) < 1 << (width - 1) &&
                            (i == 0 || digits[i].position >= digits[i - 1].position + gap))
                    << k << ", width " << width << ", digit " << i;
            }
            ASSERT_TRUE(sum_to(digits, k)) << k << ", width " << width;
        }
    }
}

} // namespace
