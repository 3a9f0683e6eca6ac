/*
 * Finds the busy keys among those without a table, in fixed memory. Safe from any thread.
 *
 * A count may be lost to other keys, or shared with one. But each report takes as many uses as its
 * goal, so no choice of keys can bring reports more often.
 */
#ifndef ECJET_SCHEMES_KEY_CENSUS_H
#define ECJET_SCHEMES_KEY_CENSUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The census has 1 to so many groups of cells, and each takes these bytes. */
enum { ECJET_MOST_CENSUS_GROUPS = 2048, ECJET_CENSUS_GROUP_BYTES = 32 };

/*
 * Counts a use of the key with this hash. Returns true, and restarts its count, if that has reached
 * the goal of 16 to 255. The last quarter of those uses then came within the last *recent_ticks.
 */
bool ecjet_census_count(size_t groups, uint64_t hash, unsigned goal, uint32_t *recent_ticks);

/* The clock moves only when a key nears its goal, so threads that read it share its cache line. */
uint32_t ecjet_census_clock(void);
uint32_t ecjet_census_tick(void);

void ecjet_census_restart(size_t groups);

#endif
