/* The cache's policy, with a back end that only counts its calls. */
#include "support/fixture.h"

#include <atomic>
#include <thread>

namespace
{

constexpr size_t TABLE_SIZE = 4096;
std::atomic<int> builds;

void build_table(void *table, const ecjet_point *q)
{
    builds.fetch_add(1, std::memory_order_relaxed);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(table) % 64, 0U);
    std::this_thread::yield();
    memset(table, static_cast<uint8_t>(q->x.limb[0]), TABLE_SIZE);
}

class KeyCache : public testing::Test
{
protected:
    KeyCache()
    {
        builds = 0;
        backend.key_table_size = TABLE_SIZE;
        backend.build_key_table_vartime = build_table;
        backend.check_vartime = [](auto, auto) { return ECJET_MISMATCH; };
        backend.check_with_table_vartime = [](auto, auto) { return ECJET_MATCH; };
    }

    void TearDown() override
    {
        for (ecjet_key_slot &each : slots)
            ecjet_key_cache_clear(&each);
        EXPECT_EQ(ecjet_key_cache_size(), 0U);
    }

    /* The number of the use that first gets a table, or 0 if none of many does. */
    int uses_until_table(ecjet_key_slot &which) const
    {
        for (int uses = 1; uses <= 3 * ECJET_USES_BEFORE_TABLE; uses++)
            if (ecjet_key_cache_use(&which, &backend, &key) != nullptr)
                return uses;
        return 0;
    }

    size_t entry_size()
    {
        ecjet_key_cache_prepare(&slot, &backend, &key);
        const size_t size = ecjet_key_cache_size();
        ecjet_key_cache_clear(&slot);
        return size;
    }

    static void limit_memory(size_t limit, void *(*allocate)(size_t) = malloc)
    {
        const ecjet_table_memory memory = {limit, allocate, free};
        ecjet_key_cache_configure(&memory);
    }

    ecjet_backend backend = *ecjet_backends[0];
    const ecjet_point key = backend.curve->generator;
    ecjet_key_slot slots[8] = {}, &slot = slots[0];
};

TEST_F(KeyCache, BuildsOneTableAfterEnoughUsesAndRestartsWhenCleared)
{
    for (int round = 1; round <= 2; round++) {
        EXPECT_EQ(uses_until_table(slot), ECJET_USES_BEFORE_TABLE);
        EXPECT_EQ(uses_until_table(slot), 1);
        ecjet_key_cache_prepare(&slot, &backend, &key);
        EXPECT_EQ(builds, round);
        EXPECT_GE(ecjet_key_cache_size(), TABLE_SIZE);
        ecjet_key_cache_clear(&slot);
    }
}

TEST_F(KeyCache, VerificationUsesTheTableOnceThereIsOne)
{
    const ecjet_scalar one = {{1}};
    const ecjet_signature signature = {one, one};

    for (int uses = 1; uses < 2 * ECJET_USES_BEFORE_TABLE; uses++)
        ASSERT_EQ(ecjet_ecdsa_verify_vartime(
                      &backend, &key, ecjet_key_cache_use(&slot, &backend, &key), &one, &signature),
                  uses < ECJET_USES_BEFORE_TABLE ? ECJET_MISMATCH : ECJET_MATCH);
}

TEST_F(KeyCache, ATableServesNoOtherKeyOrBackEnd)
{
    const ecjet_backend other = backend;

    ecjet_key_cache_prepare(&slot, &backend, &key);
    EXPECT_EQ(ecjet_key_cache_use(&slot, &other, &key), nullptr);
    for (const auto coordinate : {&ecjet_point::x, &ecjet_point::y, &ecjet_point::z}) {
        for (size_t i = 0; i < backend.curve->field.limbs; i++) {
            ecjet_point changed = key;

            (changed.*coordinate).limb[i] ^= 1;
            EXPECT_EQ(ecjet_key_cache_use(&slot, &backend, &changed), nullptr);
        }
    }
    EXPECT_EQ(uses_until_table(slot), 1);
}

TEST_F(KeyCache, KeepsUnderTheCapAndReusesFreedMemory)
{
    in_child_process([&] {
        const size_t size = entry_size();

        limit_memory(3 * size - 1);
        EXPECT_EQ(uses_until_table(slots[0]), ECJET_USES_BEFORE_TABLE);
        EXPECT_EQ(uses_until_table(slots[1]), ECJET_USES_BEFORE_TABLE);
        EXPECT_EQ(uses_until_table(slots[2]), 0);
        EXPECT_EQ(ecjet_key_cache_size(), 2 * size);
        ecjet_key_cache_clear(&slots[0]);
        EXPECT_EQ(uses_until_table(slots[2]), ECJET_USES_BEFORE_TABLE);
    });
}

TEST_F(KeyCache, BuildsNothingWhenOffOrOutOfMemory)
{
    in_child_process([&] {
        limit_memory(0);
        EXPECT_EQ(uses_until_table(slot), 0);
        limit_memory(SIZE_MAX, [](size_t) -> void * { return nullptr; });
        EXPECT_EQ(uses_until_table(slot), 0);
        EXPECT_EQ(builds, 0);
        EXPECT_EQ(ecjet_key_cache_size(), 0U);
    });
}

using ThreadsOnKeyCache = KeyCache;

TEST_F(ThreadsOnKeyCache, SeeOnlyFinishedTablesAndLeaveOneEach)
{
    const size_t size = entry_size();
    const auto work = [&](bool prepares) {
        for (ecjet_key_slot &each : slots) {
            if (prepares)
                ecjet_key_cache_prepare(&each, &backend, &key);
            while (uses_until_table(each) == 0)
                std::this_thread::yield();
            const auto *table =
                static_cast<const uint8_t *>(ecjet_key_cache_use(&each, &backend, &key));
            EXPECT_EQ(table[TABLE_SIZE - 1], static_cast<uint8_t>(key.x.limb[0]));
        }
    };

    for (size_t i = rounds(200); i > 0; i--) {
        std::thread threads[] = {std::thread(work, false), std::thread(work, true),
                                 std::thread(work, false), std::thread(work, true)};

        for (std::thread &thread : threads)
            thread.join();
        ASSERT_EQ(ecjet_key_cache_size(), std::size(slots) * size);
        TearDown();
    }
}

} // namespace
