/* Sorts a batch's items into chunks of one curve, in one pass and in constant memory. */
#ifndef ECJET_BATCH_SORTER_H
#define ECJET_BATCH_SORTER_H

#include "batch/schemes.h"

/* A chunk lists up to ECJET_CHUNK items of one curve, in the batch's order. */
typedef struct {
    const ecjet_curve *curve;
    size_t count;
    size_t indices[ECJET_CHUNK];
} ecjet_chunk;

/* Returns the curve of the item at this index, or null if the item is refused. */
typedef const ecjet_curve *ecjet_admission(void *context, size_t index);

/* This is more than the library has curves. With more curves yet, some chunks would leave short. */
enum { ECJET_OPEN_CHUNKS = 32 };

/* The caller sets the first three members, and the others to zero. */
typedef struct {
    ecjet_admission *admit;
    void *context;
    size_t total, next, open_count;
    ecjet_chunk open[ECJET_OPEN_CHUNKS];
} ecjet_sorter;

/*
 * Admits items until a chunk is full, and gives that one. After the last item it gives the short
 * chunks, one for each curve at most, and then returns false.
 */
bool ecjet_next_chunk(ecjet_chunk *chunk, ecjet_sorter *sorter);

#endif
