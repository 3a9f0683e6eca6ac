/* Settings are read once, so each case runs in a fresh process. */
#include "support/fixture.h"
#include "support/internals.h"
#include "support/key.h"

extern "C" {
#include "method/report.h"
}

namespace
{

/* Prints the report, then how many of three keys get a table, then the features in use. */
[[noreturn]] void report_and_exit()
{
    const Group group(patched(), "prime256v1");
    const Key keys[] = {{group, 1}, {group, 2}, {group, 3}};
    int tables = 0;

    for (const Key &key : keys) {
        const size_t before = ecjet_key_cache_size();
        require(EC_KEY_precompute_mult(key.get(), nullptr) && key.verify({1}, *key.sign({1})) == 1,
                "use a key");
        tables += ecjet_key_cache_size() > before;
    }
    fprintf(stderr, "%s\n%d built\nfeatures %s.\n", OPENSSL_info(ECJET_INFO_CODE), tables,
            feature_names(ecjet_cpu_features()).c_str());
    _Exit(0);
}

void expect_report(const char *variable, const std::string &value, const std::string &pattern)
{
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    setenv(variable, value.c_str(), 1);
    EXPECT_EXIT(report_and_exit(), testing::ExitedWithCode(0), pattern) << variable << "=" << value;
    unsetenv(variable);
}

TEST(Environment, SetsTheTableMemory)
{
    const std::pair<const char *, const char *> cases[] = {
        {"", "up to 33554432 bytes\n3 built"},
        {"0", "off\n0 built"},
        {"0G", "off\n0 built"},
        {"1000", "up to 1000 bytes\n0 built"},
        {"160k", "up to 163840 bytes\n1 built"},
        {"0320K", "up to 327680 bytes\n2 built"},
        {"1m", "up to 1048576 bytes\n3 built"},
        {"2M", "up to 2097152 bytes\n"},
        {"1g", "up to 1073741824 bytes\n"},
        {"8G", "up to 8589934592 bytes\n"},
        {"18446744073709551615", "up to 18446744073709551615 bytes\n3 built"}};

    for (const auto &[value, pattern] : cases)
        expect_report("ECJET_KEY_TABLE_MEMORY", value, std::string("key tables: ") + pattern);
}

TEST(Environment, AMalformedTableMemoryMeansTheDefault)
{
    for (const char *value : {"off", "-1", "+1", " 1", "1 ", "K", "1KB", "1T", "1.5M", "0x10",
                              "18446744073709551616", "17179869184G"})
        expect_report("ECJET_KEY_TABLE_MEMORY", value,
                      "up to 33554432 bytes \\(the default: .*\\)\n3 built");
}

/* Each half of the mask is two CPUID words: 1:EDX with 1:ECX, then 7:EBX with 7:ECX. */
TEST(Environment, OpensslsProcessorMaskIsHonoured)
{
    constexpr unsigned AVX512 = ECJET_CPU_AVX512 | ECJET_CPU_IFMA;
    const std::pair<const char *, unsigned> cases[] = {
        {"~0:~0", 0},
        {"~0x200000000:~0", ECJET_CPU_PCLMUL | ECJET_CPU_VPCLMUL},
        {"~0x1000000000000000:~0", ECJET_CPU_AVX2 | ECJET_CPU_VPCLMUL | AVX512},
        {"~0:~0x20", ECJET_CPU_AVX2 | ECJET_CPU_VPCLMUL | AVX512},
        {"~0:~0x100", ECJET_CPU_MULX},
        {"~0:~0x80000", ECJET_CPU_MULX},
        {"~0:~0x40000000000", ECJET_CPU_VPCLMUL},
        {"~0:~0x10000", AVX512},
        {"~0:~0x200000", ECJET_CPU_IFMA},
        {"~0:~0x80000000", AVX512},
        {"0:0", ~unsigned{ECJET_CPU_X86_64}}};

    for (const auto &[mask, lost] : cases) {
        const unsigned left = ecjet_cpu_detect() & ~lost;
        std::string pattern;

        for (const ecjet_curve *curve : tuned_curves())
            pattern += curve->name + (": " + expected_backend(*curve, left)) + "\n.*";
        expect_report("OPENSSL_ia32cap", mask, pattern + "features " + feature_names(left) + "\\.");
    }
}

} // namespace
