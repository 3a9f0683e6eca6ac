#include "support/process.h"

#include <gtest/gtest.h>

#include <fstream>
#include <map>

namespace
{

/* CTest hides a passing program's output, so skips also go to a file that it prints at the end. */
class SkipLog : public testing::EmptyTestEventListener
{
    void OnTestPartResult(const testing::TestPartResult &result) override
    {
        if (result.skipped())
            counts[result.message()]++;
    }

    void OnTestProgramEnd(const testing::UnitTest &) override
    {
        const char *path = std::getenv("ECJET_SKIP_LOG"), *run = std::getenv("ECJET_TEST_NAME");

        if (path == nullptr || run == nullptr)
            return;
        std::ofstream log(path, std::ios::app);
        for (const auto &[reason, count] : counts)
            log << "SKIPPED in " << run << " (" << count << "): " << reason << '\n';
    }

    std::map<std::string, int> counts;
};

} // namespace

int main(int argc, char **argv)
{
    prepare_process();
    testing::InitGoogleTest(&argc, argv);
    testing::UnitTest::GetInstance()->listeners().Append(new SkipLog);
    const int status = RUN_ALL_TESTS();
    /* A filter that matches nothing is a mistake. */
    return testing::UnitTest::GetInstance()->test_to_run_count() > 0 ? status : EXIT_FAILURE;
}
