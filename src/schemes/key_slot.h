/* Where a key's owner keeps its table. Plain C, since OpenSSL's own headers include this. */
#ifndef ECJET_SCHEMES_KEY_SLOT_H
#define ECJET_SCHEMES_KEY_SLOT_H

/* Starts as zeros. The members belong to key_cache.c. */
typedef struct {
    struct ecjet_key_entry *entry;
    unsigned uses;
} ecjet_key_slot;

#endif
