/* The cache's policy, with tables that only repeat their key. */
#include "support/fixture.h"

#include <atomic>
#include <cmath>
#include <thread>

namespace
{

constexpr size_t TABLE_WORDS = 4096, TABLE_SIZE = 8 * TABLE_WORDS;
constexpr int USES = ECJET_USES_BEFORE_TABLE;
std::atomic<size_t> builds;

/* The key 0 stands for words that are no key. */
bool build_table(void *table, const ecjet_table_key *key)
{
    auto *words = static_cast<uint64_t *>(table);

    builds++;
    EXPECT_EQ(reinterpret_cast<uintptr_t>(table) % 64, 0U);
    words[0] = words[TABLE_WORDS - 1] = key->words[0];
    return key->words[0] != 0;
}

ecjet_table_key key_numbered(uint64_t number)
{
    return {&builds, 2, {number, 7}, TABLE_SIZE, build_table};
}

/* Says whether the key had a table, which must be its own. */
bool use(const ecjet_table_key &key)
{
    const ecjet_table_loan loan = ecjet_key_cache_borrow(&key);
    const auto *words = static_cast<const uint64_t *>(loan.table);

    EXPECT_TRUE(words == nullptr ||
                (words[0] == key.words[0] && words[TABLE_WORDS - 1] == key.words[0]));
    ecjet_key_cache_give_back(loan);
    return words != nullptr;
}

bool use(uint64_t number)
{
    return use(key_numbered(number));
}

void prepare(uint64_t number)
{
    const ecjet_table_key key = key_numbered(number);

    ecjet_key_cache_prepare(&key);
}

/* The number of the use that first gets a table, or 0 if none of many does. */
int uses_until_table(uint64_t number)
{
    for (int uses = 1; uses <= 3 * USES; uses++)
        if (use(number))
            return uses;
    return 0;
}

class KeyCache : public testing::Test
{
protected:
    KeyCache() { limit_memory(ECJET_DEFAULT_TABLE_MEMORY); }

    ~KeyCache() override
    {
        EXPECT_LE(ecjet_key_cache_size(), cap);
        limit_memory(ECJET_DEFAULT_TABLE_MEMORY);
    }

    void limit_memory(size_t limit)
    {
        ecjet_key_cache_flush();
        EXPECT_EQ(ecjet_key_cache_size(), 0U);
        ecjet_key_cache_configure(cap = limit);
        builds = 0;
    }

    void make_room_for(size_t tables) { limit_memory(tables * (TABLE_SIZE + 512) + 2048); }

    size_t cap = 0;
    Inputs inputs;
};

TEST_F(KeyCache, BuildsOneTableAfterEnoughUses)
{
    for (size_t round = 1; round <= 2; round++) {
        EXPECT_EQ(uses_until_table(1), USES);
        EXPECT_EQ(uses_until_table(1), 1);
        prepare(1);
        EXPECT_EQ(builds, round);
        EXPECT_GT(ecjet_key_cache_size(), TABLE_SIZE);
        ecjet_key_cache_flush();
    }
}

TEST_F(KeyCache, ATableServesNoOtherKeyOrBackEnd)
{
    ecjet_table_key other_word = key_numbered(1), other_backend = key_numbered(1);

    other_word.words[1]++;
    other_backend.backend = &cap;
    prepare(1);
    EXPECT_FALSE(use(other_word) || use(other_backend) || use(2));
    EXPECT_TRUE(use(1));
}

TEST_F(KeyCache, BuildsNothingWhenOffOrTooSmallOrForNoKey)
{
    for (const size_t limit : {size_t{0}, TABLE_SIZE}) {
        limit_memory(limit);
        prepare(1);
        EXPECT_EQ(uses_until_table(1), 0);
        EXPECT_EQ(builds, 0U);
    }
    make_room_for(1);
    EXPECT_EQ(uses_until_table(0), 0);
    EXPECT_EQ(ecjet_key_cache_size(), 0U);
}

TEST_F(KeyCache, AFailedAllocationOnlyLosesTheTable)
{
    ecjet_table_key huge = key_numbered(1);

    if (under_slow_tool())
        GTEST_SKIP() << "the sanitizers end the program on an allocation this large";
    limit_memory(SIZE_MAX);
    huge.table_size = SIZE_MAX / 4;
    ecjet_key_cache_prepare(&huge);
    EXPECT_EQ(ecjet_key_cache_size(), 0U);
    EXPECT_EQ(uses_until_table(1), USES);
}

TEST_F(KeyCache, ABusyKeyDisplacesTheIdlest)
{
    make_room_for(3);
    for (const uint64_t key : {1, 2, 3})
        ASSERT_EQ(uses_until_table(key), USES);
    use(1);
    EXPECT_EQ(uses_until_table(4), USES);
    EXPECT_TRUE(use(1) && use(3) && use(4));
    EXPECT_FALSE(use(2));
}

TEST_F(KeyCache, EquallyBusyKeysKeepTheirTables)
{
    make_room_for(2);
    for (int i = 0; i < 20 * USES; i++)
        for (const uint64_t key : {1, 2, 3})
            use(key);
    EXPECT_EQ(builds, 2U);
}

TEST_F(KeyCache, PreparingDisplacesAnyTableButOneOnLoan)
{
    const ecjet_table_key lent = key_numbered(2);

    make_room_for(1);
    prepare(1);
    prepare(2);
    const ecjet_table_loan loan = ecjet_key_cache_borrow(&lent);
    ASSERT_NE(loan.table, nullptr);
    prepare(3);
    ecjet_key_cache_flush();
    EXPECT_TRUE(use(2));
    ecjet_key_cache_give_back(loan);
    EXPECT_EQ(builds, 2U);
}

TEST_F(KeyCache, ABusyKeyStandsOutAmongKeysSeenOnce)
{
    uint64_t stranger = 100;
    int uses = 1;

    for (; !use(1) && uses < 2 * USES; uses++)
        for (int i = 0; i < 200; i++)
            use(stranger++);
    EXPECT_LT(uses, 2 * USES);
    EXPECT_EQ(builds, 1U);
}

/* Each key is dropped as soon as it has its table, which is the stream that wastes most. */
TEST_F(KeyCache, NoStreamBuildsMoreOftenThanItsUsesPayFor)
{
    size_t uses = 0;

    make_room_for(2);
    for (uint64_t key = 1; key <= 50; key++)
        uses += uses_until_table(key);
    EXPECT_EQ(builds, 50U);
    EXPECT_EQ(uses, 50U * USES);
}

/* A key's rank is drawn evenly on a logarithmic scale, which is Zipf's law. */
TEST_F(KeyCache, TheBusiestOfAMillionKeysHoldTheTables)
{
    constexpr size_t KEYS = 1000000, TABLES = 200;
    const size_t uses = std::max(KEYS, rounds(KEYS)); /* Fewer would not settle the cache. */
    size_t hits = 0;

    if (under_slow_tool())
        GTEST_SKIP() << "too few uses would be left to settle the cache";
    make_room_for(TABLES);
    for (size_t i = 0; i < uses; i++) {
        hits += use(static_cast<uint64_t>(std::pow(KEYS, std::ldexp(inputs.word() >> 11, -53))));
        ASSERT_LE(ecjet_key_cache_size(), cap);
    }
    const double share = static_cast<double>(hits) / static_cast<double>(uses);
    const double best = std::log(TABLES) / std::log(KEYS);
    printf("%.1f%% of verifications had a table, and at best %.1f%% could; %zu tables were built\n",
           100 * share, 100 * best, builds.load());
    EXPECT_GT(share, 0.85 * best);
    EXPECT_LT(builds, uses / 500);
}

TEST_F(KeyCache, AChildProcessKeepsAndBuildsTables)
{
    make_room_for(1);
    prepare(1);
    in_child_process([] { EXPECT_TRUE(use(1) && uses_until_table(2) == USES); });
    EXPECT_TRUE(use(1));
}

using ThreadsOnKeyCache = KeyCache;

TEST_F(ThreadsOnKeyCache, DisplaceNoTableUnderAReader)
{
    std::atomic<size_t> hits = 0;
    const auto work = [&](size_t seed) {
        for (size_t i = 0; i < rounds(200000); i++) {
            const uint64_t key = 1 + (i / 100 + seed) % 7;

            if (i % 16 == 0 && seed % 2 == 0)
                prepare(key);
            hits += use(key);
            EXPECT_LE(ecjet_key_cache_size(), cap);
        }
    };

    make_room_for(2);
    std::thread threads[] = {std::thread(work, 0), std::thread(work, 1), std::thread(work, 2),
                             std::thread(work, 7)};
    for (std::thread &thread : threads)
        thread.join();
    EXPECT_GT(hits, 1000U);
    EXPECT_GT(builds, 20U);
}

} // namespace
