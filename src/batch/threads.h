/* Shares out a batch's chunks among threads. */
#ifndef ECJET_BATCH_THREADS_H
#define ECJET_BATCH_THREADS_H

#include <stddef.h>

enum { ECJET_THREAD_LIMIT = 256 };

typedef void ecjet_chunk_work(void *context, size_t start, size_t count);

/*
 * Calls `work` once for each run of up to ECJET_CHUNK of the `total` items, and returns when all
 * are done. The caller counts as one of the threads, and does the share of any that cannot start.
 */
void ecjet_for_each_chunk(ecjet_chunk_work *work, void *context, size_t total, unsigned threads);

#endif
