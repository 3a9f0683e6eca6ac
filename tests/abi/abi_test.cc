/* Every assembly function against the System V ABI, stepped one instruction at a time. */
#include "support/fixture.h"

#include <csignal>
#include <regex.h>
#include <unwind.h>

constexpr size_t CALLEE_SAVED = 6;

/* probe.S has the offsets. It loads the registers and the canary, and stores what it gets back. */
struct Probe {
    void (*function)();
    uint64_t arguments[6], padding, has_avx, registers[CALLEE_SAVED];
    uint64_t call_rsp, return_rsp, flags, stack_canary, upper_halves[32];
};

extern "C" {
#include "abi/symbols.h"

void probe_call(Probe *probe);
extern const char probe_return[];
void faulty_clobber(), faulty_unwinding(), faulty_alignment(), faulty_overrun(), faulty_call(),
    faulty_upper_half(), faulty_entry();
}

namespace
{

/* Arguments that point to random words, aligned to 8 only or to 64, or to an array of pointers. */
constexpr uint64_t POINTER = ~uint64_t{0}, ALIGNED = POINTER - 1, POINTERS = POINTER - 2;

/* How to call the functions whose names match. The first match counts. */
constexpr struct {
    const char *pattern;
    uint64_t arguments[6];
} RECIPES[] = {
    {"_ifma_wide_(start_sums|add_to_sums|look_up)$", {ALIGNED, ALIGNED, ALIGNED, POINTER}},
    {"_(avx2|ifma|wide)_(from_words|to_words|mul|sqr|mul_sub|add_points|scan_rows)$",
     {ALIGNED, ALIGNED, ALIGNED, ALIGNED, ALIGNED}},
    {"_(avx2|ifma|wide)_(add_affine|coz_step|pick|prepare|add_spread|(make|add)_multiples?)$",
     {ALIGNED, ALIGNED, ALIGNED}},
    {"_(avx2|ifma|wide)_(double_points|double_spread|square_often)$", {ALIGNED, 2}},
    {"_(avx2|ifma|wide)_mul_and_scan$", {ALIGNED, ALIGNED, ALIGNED, POINTERS}},
    {"_(avx2|ifma|wide)_(start_sums|add_to_sums|add_and_scan)$", {ALIGNED, POINTERS, POINTERS}},
    {"_(avx2|ifma|wide)_ladder$", {ALIGNED, POINTER, 2}},
    {"_(avx2|ifma|wide)_(ladders|double_sums)$", {ALIGNED, ALIGNED, 2}},
    {"_wipe_registers$", {}},
    {"^ecjet_montgomery", {POINTER, POINTER, POINTER, POINTER}},
    {"_(mul|sqr|scale|add|sub|add_narrow|sub_narrow|half|coz_step|add_complete|add_or_skip|add_"
     "entry|ladder_step|double_"
     "point)"
     "$",
     {POINTER, POINTER, POINTER}},
    {"_(jacobian_double|double_without_t)$", {POINTER, 2}},
    {"^ecjet_scan[0-9]+_", {POINTER, POINTER, 4, 3}},
    {"^ecjet_divide_pair", {ALIGNED, 2}},
    {"^ecjet_divsteps_", {POINTER, 0, 1, 2}},
};

constexpr std::pair<const char *, unsigned> FEATURES_BY_NAME[] = {{"_mulx_", ECJET_CPU_MULX},
                                                                  {"_avx2", ECJET_CPU_AVX2},
                                                                  {"_ifma_", ECJET_CPU_IFMA},
                                                                  {"_pclmul", ECJET_CPU_PCLMUL},
                                                                  {"_vpclmul", ECJET_CPU_VPCLMUL}};

constexpr uint64_t canary(size_t index)
{
    return 0x0123456789abcdef * (2 * index + 1);
}

/* Filled in by the trap handler. */
struct Watch {
    Probe probe;
    size_t steps, unwinding_faults, calls, misaligned_calls;
    uint64_t lowest_rsp; /* before any call */
} watch;

/* On reaching the probe's frame, the unwinder must have recovered its registers. */
_Unwind_Reason_Code check_frame(_Unwind_Context *frame, void *recovered)
{
    constexpr int DWARF_NUMBERS[CALLEE_SAVED] = {3, 6, 12, 13, 14, 15};

    if (_Unwind_GetIP(frame) != reinterpret_cast<uintptr_t>(probe_return))
        return _URC_NO_REASON;
    bool intact = _Unwind_GetCFA(frame) == watch.probe.call_rsp;
    for (size_t i = 0; i < CALLEE_SAVED; i++)
        intact = intact && _Unwind_GetGR(frame, DWARF_NUMBERS[i]) == canary(i);
    *static_cast<bool *>(recovered) = intact;
    return _URC_NORMAL_STOP;
}

bool is_function_entry(uintptr_t address)
{
    const assembly_symbol *each = assembly_symbols;

    while (each->name != nullptr && reinterpret_cast<uintptr_t>(each->function) != address)
        each++;
    return each->name != nullptr || address == reinterpret_cast<uintptr_t>(faulty_entry);
}

void on_step(int, siginfo_t *, void *context)
{
    static bool inside;
    const greg_t *registers = static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
    const auto is_at = [&](auto code) {
        return registers[REG_RIP] == reinterpret_cast<greg_t>(code);
    };
    bool recovered = false;

    inside = (inside || is_at(watch.probe.function)) && !is_at(probe_return);
    if (!inside)
        return;
    _Unwind_Backtrace(check_frame, &recovered);
    watch.unwinding_faults += !recovered;
    if (watch.steps++ > 0 && is_function_entry(registers[REG_RIP])) {
        watch.calls++;
        watch.misaligned_calls += registers[REG_RSP] % 16 != 8;
    }
    if (watch.calls == 0)
        watch.lowest_rsp = std::min<uint64_t>(watch.lowest_rsp, registers[REG_RSP]);
}

/* `padding` moves the stack within its alignment to 16. */
void step_through(void (*function)(), const uint64_t *arguments, uint64_t padding)
{
    Inputs inputs;
    alignas(64) static uint64_t scratch[7][4096];
    uint64_t *shared = scratch[6];
    struct sigaction stepping = {}, before = {};

    watch = {};
    watch.lowest_rsp = ~uint64_t{0};
    watch.probe.function = function;
    watch.probe.padding = padding;
    watch.probe.has_avx = __builtin_cpu_supports("avx");
    watch.probe.stack_canary = canary(CALLEE_SAVED);
    for (size_t i = 0; i < 6; i++) {
        const auto address = reinterpret_cast<uintptr_t>(&scratch[i][arguments[i] == POINTER]);

        for (uint64_t &word : scratch[i])
            word = arguments[i] == POINTERS ? reinterpret_cast<uintptr_t>(shared) : inputs.word();
        watch.probe.arguments[i] = arguments[i] >= POINTERS ? address : arguments[i];
        watch.probe.registers[i] = canary(i);
    }
    stepping.sa_sigaction = on_step;
    stepping.sa_flags = SA_SIGINFO;
    sigaction(SIGTRAP, &stepping, &before);
    probe_call(&watch.probe);
    sigaction(SIGTRAP, &before, nullptr);
    require(watch.steps > 0, "single-step");
}

/* The rules that the function breaks. */
std::string faults_of(void (*function)(), const uint64_t *arguments, uint64_t padding = 0)
{
    constexpr uint8_t ENDBR64[] = {0xf3, 0x0f, 0x1e, 0xfa};
    constexpr uint64_t DIRECTION_FLAG = 1 << 10, ZEROS[32] = {};
    const Probe &probe = watch.probe;
    std::string faults;
    const auto rule = [&](bool holds, const char *fault) { faults += holds ? "" : fault; };

    step_through(function, arguments, padding);
    const bool only_pushes = probe.call_rsp - watch.lowest_rsp <= 8 * (1 + CALLEE_SAVED);
    for (size_t i = 0; i < CALLEE_SAVED; i++)
        rule(probe.registers[i] == canary(i), "[callee-saved register]");
    rule(watch.unwinding_faults == 0, "[unwinding]");
    rule(probe.return_rsp == probe.call_rsp, "[stack pointer]");
    rule(only_pushes || watch.lowest_rsp % 16 == 0, "[frame alignment]");
    rule(watch.misaligned_calls == 0, "[call alignment]");
    rule(probe.stack_canary == canary(CALLEE_SAVED), "[caller's frame]");
    rule((probe.flags & DIRECTION_FLAG) == 0, "[direction flag]");
    rule(memcmp(probe.upper_halves, ZEROS, sizeof ZEROS) == 0, "[vzeroupper]");
    rule(memcmp(reinterpret_cast<const void *>(function), ENDBR64, sizeof ENDBR64) == 0,
         "[endbr64]");
    return faults;
}

bool matches(const char *name, const char *pattern)
{
    regex_t compiled;

    require(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) == 0, "compile a pattern");
    const bool found = regexec(&compiled, name, 0, nullptr, 0) == 0;
    regfree(&compiled);
    return found;
}

/* The tests' own curves come from the same generator, and wait for full depth. */
std::vector<assembly_symbol> symbols_to_check()
{
    std::vector<assembly_symbol> symbols;

    for (const assembly_symbol *each = assembly_symbols; each->name != nullptr; each++)
        if (at_full_depth() || !matches(each->name, "^ecjet_(test_|toy)"))
            symbols.push_back(*each);
    return symbols;
}

using Abi = testing::TestWithParam<assembly_symbol>;
INSTANTIATE_TEST_SUITE_P(, Abi, testing::ValuesIn(symbols_to_check()),
                         [](const auto &info) { return info.param.name; });

TEST_P(Abi, IsFollowed)
{
    const char *name = GetParam().name;
    const auto *recipe =
        std::find_if(std::begin(RECIPES), std::end(RECIPES),
                     [&](const auto &each) { return matches(name, each.pattern); });

    ASSERT_NE(recipe, std::end(RECIPES)) << "RECIPES does not say how to call " << name;
    for (const auto &[pattern, feature] : FEATURES_BY_NAME)
        if (matches(name, pattern) && !obstacle_to(feature).empty())
            GTEST_SKIP() << obstacle_to(feature);
    for (const uint64_t padding : {0, 16})
        EXPECT_EQ(faults_of(GetParam().function, recipe->arguments, padding), "");
}

TEST(AbiProbe, CatchesPlantedFaults)
{
    const uint64_t none[6] = {};

    EXPECT_EQ(faults_of(faulty_clobber, none), "[callee-saved register][unwinding]");
    EXPECT_EQ(faults_of(faulty_unwinding, none), "[unwinding]");
    EXPECT_EQ(faults_of(faulty_alignment, none), "[frame alignment]");
    EXPECT_EQ(faults_of(faulty_overrun, none), "[caller's frame]");
    EXPECT_EQ(faults_of(faulty_call, none), "[call alignment]");
    EXPECT_EQ(faults_of(faulty_entry, none), "[endbr64]");
    if (!__builtin_cpu_supports("avx"))
        GTEST_SKIP() << "the processor lacks AVX, so vzeroupper goes unchecked";
    EXPECT_EQ(faults_of(faulty_upper_half, none), "[vzeroupper]");
}

} // namespace
