/* Where a key's owner keeps its table. Plain C, since OpenSSL's own headers include this. */
#ifndef ECJET_SCHEMES_KEY_SLOT_H
#define ECJET_SCHEMES_KEY_SLOT_H

/* Starts as zeros. Only key_cache.c touches the members, and it does so atomically. */
typedef struct {
    struct ecjet_key_entry *entry;
    unsigned uses;
} ecjet_key_slot;

#endif
