/*
 * Runs the suites on mutants. For each line "FILE NUMBER FILTER" that it reads, a child process
 * switches that mutant on and runs the tests up to the first failure. Number 0 is no mutant.
 */
#include "support/process.h"

#include <gtest/gtest.h>

#include <iostream>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* As instrument.pl lays it out. */
struct Site {
    const char *file;
    long number;
    uint8_t *no_op;
    const uint8_t *detour;
};

extern "C" {
extern const Site first_site[] __asm__("__start_mutant_sites");
extern const Site end_of_sites[] __asm__("__stop_mutant_sites");
long schedule_mutant;
}

namespace
{

enum { MISTAKE = 70, CPU_SECONDS = 30 };

bool divert(const Site &site)
{
    constexpr uint8_t JUMP = 0xe9;
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    const auto distance = static_cast<int32_t>(site.detour - (site.no_op + 5));

    if (mprotect(site.no_op - reinterpret_cast<uintptr_t>(site.no_op) % page, 2 * page,
                 PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return false;
    site.no_op[0] = JUMP;
    memcpy(site.no_op + 1, &distance, sizeof distance);
    return true;
}

bool switch_on(const std::string &file, long number)
{
    if (number == 0 || file.find("_schedule.inc") != std::string::npos) {
        schedule_mutant = number;
        return true;
    }
    for (const Site *site = first_site; site < end_of_sites; site++)
        if (site->number == number && site->file == file)
            return divert(*site);
    return false;
}

/* The first failure is a trap. A mutant that never ends meets the limit on processor time. */
int try_mutant(const std::string &file, long number, const std::string &filter)
{
    const rlimit no_core = {0, 0}, seconds = {CPU_SECONDS, CPU_SECONDS};
    const testing::UnitTest &tests = *testing::UnitTest::GetInstance();

    if (setrlimit(RLIMIT_CORE, &no_core) != 0 || setrlimit(RLIMIT_CPU, &seconds) != 0 ||
        freopen("/dev/null", "w", stdout) == nullptr || !switch_on(file, number))
        return MISTAKE;
    GTEST_FLAG_SET(filter, filter);
    GTEST_FLAG_SET(break_on_failure, true);
    const int status = RUN_ALL_TESTS();
    return tests.test_to_run_count() == 0 || tests.skipped_test_count() > 0 ? MISTAKE : status;
}

} // namespace

int main(int argc, char **argv)
{
    std::string file, filter;

    prepare_process();
    testing::InitGoogleTest(&argc, argv);
    for (long number = 0; std::cin >> file >> number >> filter;) {
        const pid_t child = fork();
        int status = 0;

        if (child == 0)
            _exit(try_mutant(file, number, filter));
        if (child < 0 || waitpid(child, &status, 0) != child)
            return EXIT_FAILURE;
        const bool ran = !WIFEXITED(status) || WEXITSTATUS(status) != MISTAKE;
        std::cout << (!ran ? "untested" : status == 0 ? "survived" : "noticed") << std::endl;
    }
    return EXIT_SUCCESS;
}
