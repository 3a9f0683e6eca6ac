#include "support/binary_fixture.h"

std::vector<Setting> every_binary_backend()
{
    std::vector<Setting> settings;

    for (const ecjet_curve *curve : tuned_curves())
        for (const ecjet_backend *const *each = ecjet_backends; *each != nullptr; each++)
            if (curve->is_binary && (*each)->curve == curve)
                settings.push_back(
                    {curve->name + std::string("_") + (*each)->name, (*each)->features, *each});
    return settings;
}

/* Back ends of one curve ask for the same points, and stock is slow. */
Point BinaryTest::point_at(const Int &logarithm) const
{
    static std::map<std::pair<const ecjet_curve *, Int>, Point> known;
    const auto [entry, is_new] = known.try_emplace({&curve, logarithm % point_count});

    if (is_new) {
        /* Points of order 4 have x^4 = b, and b is 1 where the cofactor is 4. */
        const Point s = reference.lift(h == 4 ? 1 : 0).value();

        entry->second = reference.add(reference.mul_base(logarithm % n),
                                      reference.mul_by_adding(logarithm % h, s));
    }
    return entry->second;
}

/* n is its own inverse modulo h. */
Int BinaryTest::logarithm_of(const Int &d, int64_t coset) const
{
    return (d + (coset - d) * n * n) % point_count;
}

std::vector<Int> BinaryTest::small_order_logarithms() const
{
    std::vector<Int> logarithms;

    for (int64_t coset = 1; coset < h; coset++)
        logarithms.push_back(logarithm_of(0, coset));
    return logarithms;
}

std::vector<Int> BinaryTest::coset_logarithms()
{
    std::vector<Int> logarithms(h);

    for (int64_t coset = 0; coset < h; coset++)
        logarithms[coset] = logarithm_of(1 + inputs.uniform(n - 1), coset);
    return logarithms;
}

std::vector<Int> BinaryTest::logarithms_of_every_kind()
{
    std::vector<Int> logarithms = coset_logarithms();

    for (const Int &small : small_order_logarithms())
        logarithms.push_back(small);
    return logarithms;
}
