#include "support/fixture.h"

extern "C" ecjet_scan ecjet_scan8_sse2, ecjet_scan8_avx2, ecjet_scan18_avx2;

namespace
{

struct NamedScan {
    const char *name;
    ecjet_scan *scan;
    size_t limbs;
    unsigned features;
};

constexpr NamedScan SCANS[] = {
    {"portable1", ecjet_scan_portable, 1, 0},
    {"portable8", ecjet_scan_portable, 8, 0},
#if ECJET_X86_64
    {"sse2_8", ecjet_scan8_sse2, 8, ECJET_CPU_X86_64},
    {"avx2_8", ecjet_scan8_avx2, 8, ECJET_CPU_X86_64 | ECJET_CPU_AVX2},
    {"avx2_18", ecjet_scan18_avx2, 18, ECJET_CPU_X86_64 | ECJET_CPU_AVX2},
#endif
};

/* The table and the output start one limb into their arrays, so that neither is aligned to 16. */
void check_every_index(ecjet_scan *scan, size_t limbs)
{
    Inputs inputs;

    for (const size_t count : {2, 4, 16, 62, 64, 256}) {
        Limbs table(1 + count * limbs);

        for (uint64_t &limb : table)
            limb = inputs.word();
        for (size_t index = 0; index <= count; index++) {
            Limbs out(limbs + 2, 7), expected = out;

            for (size_t i = 1; i <= limbs; i++)
                expected[i] = index == 0 ? 0 : table[(index - 1) * limbs + i];
            scan(&out[1], &table[1], count, index, limbs);
            ASSERT_EQ(out, expected) << "entry " << index << " of " << count << ", limbs " << limbs;
        }
    }
}

using Scan = testing::TestWithParam<NamedScan>;
INSTANTIATE_TEST_SUITE_P(, Scan, testing::ValuesIn(SCANS),
                         [](const auto &info) { return info.param.name; });

TEST_P(Scan, IsChosenAndCopiesOneEntry)
{
    const std::string obstacle = obstacle_to(GetParam().features);

    if (!obstacle.empty())
        GTEST_SKIP() << obstacle;
    const ForcedFeatures forced(GetParam().features);
    EXPECT_EQ(ecjet_scan_for(GetParam().limbs), GetParam().scan);
    check_every_index(GetParam().scan, GetParam().limbs);
}

TEST(Scans, ServeEveryEntrySize)
{
    for (const unsigned allowed : {~0U, unsigned{ECJET_CPU_X86_64}}) {
        const ForcedFeatures forced(ecjet_cpu_detect() & allowed);

        for (size_t limbs = 1; limbs <= 2 * ECJET_MAX_LIMBS; limbs++)
            check_every_index(ecjet_scan_for(limbs), limbs);
    }
}

} // namespace
