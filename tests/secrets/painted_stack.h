/* Shows what an operation leaves on the stack, by running it on a painted one. */
#pragma once

#include "support/int.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <ucontext.h>

constexpr uint64_t PAINT = 0xc3c3c3c3c3c3c3c3;

/*
 * Starts `shift` bytes down, and returns the stack from the deepest word written. Registers start
 * as zeros, so that runs compare.
 */
inline Limbs stack_after(const std::function<void()> &steps, size_t shift = 0)
{
    static Limbs stack(size_t{1} << 15);
    static const std::function<void()> *current;
    static ucontext_t caller, callee;

    current = &steps;
    std::fill(stack.begin(), stack.end(), PAINT);
    getcontext(&callee);
    memset(callee.uc_mcontext.gregs, 0, sizeof callee.uc_mcontext.gregs);
    callee.uc_stack = {stack.data(), 0, 8 * stack.size() - shift};
    callee.uc_link = &caller;
    makecontext(
        &callee, [] { (*current)(); }, 0);
    swapcontext(&caller, &callee);
    current = nullptr;
    require(stack.front() == PAINT, "fit an operation on the painted stack");
    return {std::find_if(stack.begin(), stack.end(), [](uint64_t word) { return word != PAINT; }),
            stack.end()};
}

/* The limbs of these values, and of their Montgomery forms, in either byte order. */
inline size_t count_limbs(const Limbs &stack, const std::vector<Int> &values, const Int &modulus)
{
    const size_t limbs = (modulus.bits() + 63) / 64;
    const auto on_stack = [&](uint64_t limb) {
        return memmem(stack.data(), 8 * stack.size(), &limb, sizeof limb) != nullptr;
    };
    size_t found = 0;

    for (const Int &value : values)
        for (const Int &form : {value, (value << 64 * limbs) % modulus})
            for (const uint64_t limb : form.limbs(limbs))
                found += limb >> 32 != 0 && (on_stack(limb) || on_stack(__builtin_bswap64(limb)));
    return found;
}
