/* The patched library's allocator, which counts blocks and fails on request. */
#pragma once

#include <cstddef>
#include <functional>

/* Must come before any other use of the library. */
void install_allocator();

/* Blocks that the library has allocated and not freed. */
long live_blocks();

/* Runs the steps with allocation number `index`, from 0, failing. Says whether they reached it. */
bool with_failing_allocation(size_t index, const std::function<void()> &steps);
