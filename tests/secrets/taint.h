/* Marks secrets as undefined, so that Memcheck reports a branch or an address that depends on one.
 */
#pragma once

#include "support/int.h"
#include "support/internals.h"

#include <gtest/gtest.h>
#include <valgrind/memcheck.h>

inline unsigned reports_so_far()
{
    return VALGRIND_COUNT_ERRORS;
}

inline void taint(const void *data, size_t size)
{
    (void)VALGRIND_MAKE_MEM_UNDEFINED(data, size);
}

template <class T> T secret(T value)
{
    taint(&value, sizeof value);
    return value;
}

/* Makes the bytes public, and says whether any was tainted. */
inline bool disclose(const void *data, size_t size)
{
    Bytes undefined_bits(size);

    (void)VALGRIND_GET_VBITS(data, undefined_bits.data(), size);
    (void)VALGRIND_MAKE_MEM_DEFINED(data, size);
    return undefined_bits != Bytes(size);
}

/* A BIGNUM's words are secret, and its length is not. */
inline void taint(const BIGNUM *number)
{
    size_t size = 0;
    const void *words = test_bignum_words(number, &size);

    taint(words, size);
}

inline bool disclose(const BIGNUM *number)
{
    size_t size = 0;
    const void *words = test_bignum_words(number, &size);

    return disclose(words, size);
}

/* Adds to a fixture: its tests run only under Valgrind, and fail on any report. */
template <class Fixture> class UnderMemcheck : public Fixture
{
protected:
    void SetUp() override
    {
        if (!RUNNING_ON_VALGRIND)
            GTEST_SKIP() << "not running under Valgrind";
        Fixture::SetUp();
    }

    void TearDown() override
    {
        EXPECT_EQ(new_reports(), 0U) << "a branch or an address depends on a secret";
        Fixture::TearDown();
    }

    unsigned new_reports()
    {
        const unsigned before = std::exchange(reports, reports_so_far());
        return reports - before;
    }

private:
    unsigned reports = reports_so_far();
};
