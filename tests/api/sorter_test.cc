/* How a batch's items are sorted into chunks. */
#include "support/fixture.h"

extern "C" {
#include "batch/sorter.h"
}

namespace
{

using Items = std::vector<const ecjet_curve *>;

/* Checks that each admitted item is in one chunk, of its own curve. Returns the count of chunks. */
size_t sort_into_chunks(Items items)
{
    const auto admit = [](void *all, size_t index) { return static_cast<Items *>(all)->at(index); };
    ecjet_sorter sorter = {admit, &items, items.size(), 0, 0, {}};
    Items found(items.size());
    size_t count = 0;

    for (ecjet_chunk chunk; ecjet_next_chunk(&chunk, &sorter); count++) {
        EXPECT_TRUE(chunk.count >= 1 && chunk.count <= ECJET_CHUNK);
        EXPECT_TRUE(std::is_sorted(chunk.indices, chunk.indices + chunk.count));
        for (size_t i = 0; i < chunk.count; i++)
            EXPECT_EQ(std::exchange(found.at(chunk.indices[i]), chunk.curve), nullptr);
    }
    EXPECT_EQ(found, items);
    return count;
}

/* The two 25519 curves are not among the tuned ones. */
TEST(ApiSorter, MakesTheFewestChunksOfAllTheLibrarysCurves)
{
    const std::vector<ecjet_curve> curves(tuned_curves().size() + 2);
    Inputs inputs;

    for (const size_t total : {0, 1, 16, 17, 100, 3000}) {
        Items items(total);
        size_t fewest = 0;

        for (const ecjet_curve *&item : items)
            item = inputs.index(10) == 0 ? nullptr : &curves[inputs.index(curves.size())];
        for (const ecjet_curve &curve : curves)
            fewest +=
                (std::count(items.begin(), items.end(), &curve) + ECJET_CHUNK - 1) / ECJET_CHUNK;
        EXPECT_EQ(sort_into_chunks(items), fewest) << total;
    }
}

TEST(ApiSorter, LosesNoItemAmongMoreCurvesThanItKeepsOpen)
{
    const std::vector<ecjet_curve> curves(ECJET_OPEN_CHUNKS + 5);
    Items items;

    for (size_t i = 0; i < 20 * curves.size(); i++)
        items.push_back(&curves[i % curves.size()]);
    EXPECT_GT(sort_into_chunks(items), 2 * curves.size());
}

} // namespace
