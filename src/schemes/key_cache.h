/*
 * Per-key verification tables: when they are built, how threads share them, and their memory.
 *
 * A published table is immutable and holds a copy of its key, so readers take no lock and a table
 * can never serve another key. Having no table only loses speed.
 */
#ifndef ECJET_SCHEMES_KEY_CACHE_H
#define ECJET_SCHEMES_KEY_CACHE_H

#include "curves/curve.h"
#include "schemes/key_slot.h"

/*
 * The verification that builds a key's table. The earlier ones have by then saved more, against
 * stock OpenSSL, than the build costs.
 */
enum { ECJET_USES_BEFORE_TABLE = 48 };

#define ECJET_DEFAULT_TABLE_MEMORY ((size_t)32 << 20)

#define ECJET_TABLE_MEMORY_VARIABLE "ECJET_KEY_TABLE_MEMORY"

/*
 * Reads that variable's value: decimal digits, then optionally K, M or G in either case. Leaves
 * *size alone if it is null, empty or malformed, and returns false if malformed.
 */
bool ecjet_parse_table_memory(size_t *size, const char *text);

typedef struct {
    size_t limit; /* bytes for all tables of the process; 0 turns them off */
    void *(*allocate)(size_t size);
    void (*release)(void *memory);
} ecjet_table_memory;

/* Call this while no table exists and no thread verifies. The default uses malloc. */
void ecjet_key_cache_configure(const ecjet_table_memory *memory);

/* The bytes that tables hold now. */
size_t ecjet_key_cache_size(void);

/* Counts a verification under q, and returns q's table or null. Safe from any thread. */
const void *ecjet_key_cache_use(ecjet_key_slot *slot, const ecjet_backend *backend,
                                const ecjet_point *q);

/* Builds q's table now, if the slot is empty and memory allows. Safe from any thread. */
void ecjet_key_cache_prepare(ecjet_key_slot *slot, const ecjet_backend *backend,
                             const ecjet_point *q);

/* Frees the table and restarts the count. No other thread may be using the slot. */
void ecjet_key_cache_clear(ecjet_key_slot *slot);

#endif
