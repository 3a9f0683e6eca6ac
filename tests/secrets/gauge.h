/* Holds whole calls to the stack that the manual allows. */
#pragma once

#include "secrets/painted_stack.h"

#include <gtest/gtest.h>

#include <map>

constexpr size_t DOCUMENTED_LIMIT = size_t{16} << 10;

/* Runs calls, and records the deepest as the test's property `deepest`. */
class Gauge
{
public:
    Gauge() = default;
    Gauge(const Gauge &) = delete;

    ~Gauge()
    {
        const auto &[depth, name] = *depths.rbegin();

        testing::Test::RecordProperty("deepest", std::to_string(depth) + " " + name);
    }

    /* The call says whether it succeeded. */
    void measure(const std::string &name, const std::function<bool()> &call)
    {
        bool succeeded = false;
        const size_t depth = 8 * stack_after([&] { succeeded = call(); }).size();

        EXPECT_TRUE(succeeded) << name;
        EXPECT_LE(depth, DOCUMENTED_LIMIT) << name;
        depths[depth] = name;
    }

private:
    std::map<size_t, std::string> depths = {{0, "nothing"}};
};
