/*
 * Each group of cells runs Misra and Gries's algorithm, "Finding repeated elements" (1982): a key
 * without a cell takes one use from every other. So a key keeps gaining while it has over a fifth
 * of its group's uses.
 */
#include "schemes/key_census.h"

#include <stdatomic.h>

/* From the bottom, a cell has a count, a tag, and the time at which the count neared its goal. */
enum { COUNT_MASK = 0xff, TAG_MASK = 0x7fffff00, TIME_SHIFT = 32 };
enum { GROUP_CELLS = ECJET_CENSUS_GROUP_BYTES / sizeof(uint64_t) };

typedef _Atomic uint64_t cell;

static _Alignas(64) cell cells[ECJET_MOST_CENSUS_GROUPS][GROUP_CELLS];
static _Alignas(64) _Atomic uint32_t ticks;

uint32_t ecjet_census_clock(void)
{
    return ticks;
}

uint32_t ecjet_census_tick(void)
{
    return ++ticks;
}

static bool add_use(cell *c, uint64_t seen, unsigned goal, uint32_t *recent_ticks)
{
    const uint64_t tag = seen & TAG_MASK;

    while ((seen & TAG_MASK) == tag) {
        const unsigned count = (seen & COUNT_MASK) + 1;
        uint64_t next = count < goal ? seen + 1 : 0;

        if (count == goal - goal / 4)
            next = (uint64_t)ecjet_census_tick() << TIME_SHIFT | tag | count;
        if (atomic_compare_exchange_weak(c, &seen, next)) {
            *recent_ticks = ticks - (uint32_t)(seen >> TIME_SHIFT) + 1;
            return count >= goal;
        }
    }
    return false;
}

bool ecjet_census_count(size_t groups, uint64_t hash, unsigned goal, uint32_t *recent_ticks)
{
    cell *group = cells[(hash >> 32) % groups];
    const uint64_t tag = (hash & TAG_MASK) | (COUNT_MASK + 1);
    uint64_t seen[GROUP_CELLS];

    for (size_t i = 0; i < GROUP_CELLS; i++) {
        seen[i] = group[i];
        if ((seen[i] & TAG_MASK) == tag)
            return add_use(&group[i], seen[i], goal, recent_ticks);
    }
    for (size_t i = 0; i < GROUP_CELLS; i++) {
        if ((seen[i] & COUNT_MASK) == 0) {
            atomic_compare_exchange_strong(&group[i], &seen[i], tag | 1);
            return false;
        }
    }
    for (size_t i = 0; i < GROUP_CELLS; i++)
        atomic_compare_exchange_strong(&group[i], &seen[i], seen[i] - 1);
    return false;
}

void ecjet_census_restart(size_t groups)
{
    for (size_t i = 0; i < groups; i++)
        for (size_t j = 0; j < GROUP_CELLS; j++)
            cells[i][j] = 0;
}
