#include "support/fixture.h"
#include "support/internals.h"

namespace
{

/* An emulated run states its model's features. Otherwise the compiler's run-time library does. */
std::string expected_features()
{
    if (const char *stated = std::getenv("ECJET_EXPECTED_FEATURES"))
        return stated;
#if ECJET_X86_64
    const bool avx2 = __builtin_cpu_supports("avx2"), pclmul = __builtin_cpu_supports("pclmul");
    unsigned leaf = 7, extended = 0, subleaf = 0;

    /* Clang's built-in does not know ADX. Any processor with BMI2 has this leaf. */
    __asm__("cpuid" : "+a"(leaf), "=b"(extended), "+c"(subleaf) : : "edx");
    const bool mulx = __builtin_cpu_supports("bmi2") && (extended >> 19 & 1);
    const bool vpclmul = avx2 && pclmul && __builtin_cpu_supports("vpclmulqdq");
    const bool avx512 =
        avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl");
    const bool ifma = avx512 && __builtin_cpu_supports("avx512ifma");
    return feature_names(ECJET_CPU_X86_64 | (mulx ? ECJET_CPU_MULX : 0) |
                         (avx2 ? ECJET_CPU_AVX2 : 0) | (pclmul ? ECJET_CPU_PCLMUL : 0) |
                         (vpclmul ? ECJET_CPU_VPCLMUL : 0) | (avx512 ? ECJET_CPU_AVX512 : 0) |
                         (ifma ? ECJET_CPU_IFMA : 0));
#else
    return "";
#endif
}

TEST(Processor, FeaturesAreDetected)
{
    EXPECT_EQ(feature_names(ecjet_cpu_detect()), expected_features());
}

#if ECJET_X86_64
TEST(Processor, ChoosesEachCurvesBackEnd)
{
    if (std::getenv("OPENSSL_ia32cap") != nullptr)
        GTEST_SKIP() << "OPENSSL_ia32cap is set";
    EXPECT_EQ(feature_names(ecjet_cpu_features()), expected_features());
    for (const ecjet_curve *curve = nullptr; (curve = ecjet_next_curve(curve)) != nullptr;)
        EXPECT_EQ(test_backend_name(Group(patched(), curve->name).get()),
                  expected_backend(*curve, ecjet_cpu_detect()));
}
#endif

TEST(Processor, SomeSettingForcesEachBackEnd)
{
    const auto curves = tuned_curves();
    std::set<const ecjet_backend *> forced, listed;

    for (const Setting &setting : every_backend_and_rendering())
        forced.insert(setting.backend);
    for (const ecjet_backend *const *each = ecjet_backends; *each != nullptr; each++)
        if (!under_slow_tool() || std::count(curves.begin(), curves.end(), (*each)->curve) > 0)
            listed.insert(*each);
    EXPECT_FALSE(listed.empty());
    EXPECT_EQ(forced, listed);
}

} // namespace
