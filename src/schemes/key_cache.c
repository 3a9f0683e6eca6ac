#include "schemes/key_cache.h"

#include <stdlib.h>

enum { TABLE_ALIGNMENT = 64 };

struct ecjet_key_entry {
    const ecjet_backend *backend;
    ecjet_point key;
    void *table; /* later in the same allocation */
};

static ecjet_table_memory table_memory = {ECJET_DEFAULT_TABLE_MEMORY, malloc, free};
static size_t bytes_held;

void ecjet_key_cache_configure(const ecjet_table_memory *memory)
{
    table_memory = *memory;
}

size_t ecjet_key_cache_size(void)
{
    return __atomic_load_n(&bytes_held, __ATOMIC_RELAXED);
}

static size_t entry_size(const ecjet_backend *backend)
{
    return sizeof(struct ecjet_key_entry) + TABLE_ALIGNMENT + backend->key_table_size;
}

static bool reserve_bytes(size_t size)
{
    size_t held = ecjet_key_cache_size();

    do {
        if (size > table_memory.limit || held > table_memory.limit - size)
            return false;
    } while (!__atomic_compare_exchange_n(&bytes_held, &held, held + size, true, __ATOMIC_RELAXED,
                                          __ATOMIC_RELAXED));
    return true;
}

static void return_bytes(size_t size)
{
    __atomic_fetch_sub(&bytes_held, size, __ATOMIC_RELAXED);
}

static struct ecjet_key_entry *new_entry(const ecjet_backend *backend, const ecjet_point *q)
{
    const size_t size = entry_size(backend);

    if (!reserve_bytes(size))
        return NULL;
    struct ecjet_key_entry *entry = table_memory.allocate(size);
    if (entry == NULL) {
        return_bytes(size);
        return NULL;
    }
    char *end = (char *)(entry + 1);
    *entry = (struct ecjet_key_entry){backend, *q, end + (0 - (uintptr_t)end) % TABLE_ALIGNMENT};
    backend->build_key_table_vartime(entry->table, q);
    return entry;
}

static void free_entry(struct ecjet_key_entry *entry)
{
    const size_t size = entry_size(entry->backend);

    table_memory.release(entry);
    return_bytes(size);
}

static struct ecjet_key_entry *published(ecjet_key_slot *slot)
{
    return __atomic_load_n(&slot->entry, __ATOMIC_ACQUIRE);
}

void ecjet_key_cache_prepare(ecjet_key_slot *slot, const ecjet_backend *backend,
                             const ecjet_point *q)
{
    struct ecjet_key_entry *none = NULL;
    struct ecjet_key_entry *entry = published(slot) == NULL ? new_entry(backend, q) : NULL;

    /* The loser of a race frees its own table, which no other thread has seen. */
    if (entry != NULL && !__atomic_compare_exchange_n(&slot->entry, &none, entry, false,
                                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED))
        free_entry(entry);
}

static bool serves(const struct ecjet_key_entry *entry, const ecjet_backend *backend,
                   const ecjet_point *q)
{
    const size_t limbs = backend->curve->field.limbs;

    return entry->backend == backend && ecjet_limbs_equal(entry->key.x.limb, q->x.limb, limbs) &&
           ecjet_limbs_equal(entry->key.y.limb, q->y.limb, limbs) &&
           ecjet_limbs_equal(entry->key.z.limb, q->z.limb, limbs);
}

/* A key that found no memory tries again after as many uses, so every attempt is paid for. */
const void *ecjet_key_cache_use(ecjet_key_slot *slot, const ecjet_backend *backend,
                                const ecjet_point *q)
{
    if (published(slot) == NULL &&
        __atomic_add_fetch(&slot->uses, 1, __ATOMIC_RELAXED) % ECJET_USES_BEFORE_TABLE == 0)
        ecjet_key_cache_prepare(slot, backend, q);

    const struct ecjet_key_entry *entry = published(slot);
    return entry != NULL && serves(entry, backend, q) ? entry->table : NULL;
}

void ecjet_key_cache_clear(ecjet_key_slot *slot)
{
    if (slot->entry != NULL)
        free_entry(slot->entry);
    *slot = (ecjet_key_slot){NULL, 0};
}
