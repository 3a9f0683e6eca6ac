#include "batch/threads.h"

#include <pthread.h>
#include <signal.h>

/* More than a chunk needs on any curve, whatever the C library's default. */
enum { THREAD_STACK = 512 << 10 };

typedef struct {
    ecjet_chunk_work *work;
    pthread_mutex_t sorting;
    ecjet_sorter sorter;
} queue;

static bool take_chunk(ecjet_chunk *chunk, queue *q)
{
    pthread_mutex_lock(&q->sorting);
    const bool is_taken = ecjet_next_chunk(chunk, &q->sorter);
    pthread_mutex_unlock(&q->sorting);
    return is_taken;
}

static void *drain(void *shared)
{
    queue *q = shared;

    for (ecjet_chunk chunk; take_chunk(&chunk, q);)
        q->work(q->sorter.context, &chunk);
    return NULL;
}

/* They inherit a signal mask that lets the program's handlers run only for their own faults. */
static size_t start_helpers(pthread_t *helpers, size_t wanted, queue *q)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    pthread_attr_t attributes;
    sigset_t all, before;
    size_t started = 0;

    if (pthread_attr_init(&attributes) != 0)
        return 0;
    sigfillset(&all);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&all, faults[i]);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    while (started < wanted && pthread_create(&helpers[started], &attributes, drain, q) == 0)
        started++;
    /* Static thread-local storage may leave no room in a stack of that size. */
    while (started < wanted && pthread_create(&helpers[started], NULL, drain, q) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void ecjet_for_each_chunk(ecjet_admission *admit, ecjet_chunk_work *work, void *context,
                          size_t total, unsigned threads)
{
    queue q = {
        work, PTHREAD_MUTEX_INITIALIZER, {.admit = admit, .context = context, .total = total}};
    const size_t chunks = total / ECJET_CHUNK + (total % ECJET_CHUNK != 0);
    size_t count = threads < ECJET_THREAD_LIMIT ? threads : ECJET_THREAD_LIMIT;
    pthread_t helpers[ECJET_THREAD_LIMIT];
    int cancellation = 0;

    count = count < chunks ? count : chunks;
    /* The helpers use this frame, so this thread must not be cancelled under them. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    count = count > 1 ? start_helpers(helpers, count - 1, &q) : 0;
    drain(&q);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
    pthread_mutex_destroy(&q.sorting);
    pthread_setcancelstate(cancellation, NULL);
}
