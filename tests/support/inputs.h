/* Seeded inputs that provoke carries, and how many of them a test takes. */
#pragma once

#include "support/int.h"

/* ECJET_TEST_DEPTH=full */
bool at_full_depth();
/* ECJET_TEST_SLOW=1, set for runs under Valgrind, an emulator or a sanitizer. */
bool under_slow_tool();
/* Scales a count that suits a native run with no ECJET_TEST_DEPTH. Never less than 2. */
size_t rounds(size_t usual);

/* Zero, one, m - 1, m / 2, powers of two at limb and half-limb bounds, and their neighbours. */
std::vector<Int> edges_below(const Int &m);

/* The same sequence on every run, unless ECJET_TEST_SEED names another. */
class Inputs
{
public:
    Inputs();

    uint64_t word();
    size_t index(size_t count) { return word() % count; }
    Bytes bytes(size_t size);
    Int uniform(const Int &m);

    /* A limb at a bound, or with long runs of ones and zeros. */
    uint64_t limb();
    /* Such limbs, or a value near 0, m or a power of two, or now and then a uniform one. */
    Int below(const Int &m);
    Int nonzero_below(const Int &m);

private:
    uint64_t state;
};
