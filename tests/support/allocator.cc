#include "support/allocator.h"

#include "support/int.h"

#include <atomic>
#include <cstdlib>
#include <utility>

namespace
{

/* Relaxed, or the count would order the threads and hide their races. */
std::atomic<long> blocks;
/* Counts down to the allocation that fails. Zero lets all succeed. */
thread_local size_t countdown;

void release(void *block, const char *, int)
{
    blocks.fetch_sub(block != nullptr, std::memory_order_relaxed);
    std::free(block);
}

void *resize(void *block, size_t size, const char *file, int line)
{
    if (size == 0) {
        release(block, file, line);
        return nullptr;
    }
    if (countdown > 0 && --countdown == 0)
        return nullptr;
    blocks.fetch_add(block == nullptr, std::memory_order_relaxed);
    return std::realloc(block, size);
}

void *allocate(size_t size, const char *file, int line)
{
    return resize(nullptr, size, file, line);
}

} // namespace

void install_allocator()
{
    require(CRYPTO_set_mem_functions(allocate, resize, release), "replace OpenSSL's allocator");
}

long live_blocks()
{
    return blocks.load(std::memory_order_relaxed);
}

bool with_failing_allocation(size_t index, const std::function<void()> &steps)
{
    countdown = index + 1;
    steps();
    return std::exchange(countdown, 0) == 0;
}
