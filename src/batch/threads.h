/* Shares out a batch's chunks among threads. */
#ifndef ECJET_BATCH_THREADS_H
#define ECJET_BATCH_THREADS_H

#include "batch/sorter.h"

enum { ECJET_THREAD_LIMIT = 256 };

/* This may change the chunk. */
typedef void ecjet_chunk_work(void *context, ecjet_chunk *chunk);

/*
 * Calls `admit` for each of the `total` items, from one thread at a time, and `work` for each chunk
 * of admitted ones. Returns when all are done. The caller counts as one of the threads, and does
 * the share of any that cannot start.
 */
void ecjet_for_each_chunk(ecjet_admission *admit, ecjet_chunk_work *work, void *context,
                          size_t total, unsigned threads);

#endif
