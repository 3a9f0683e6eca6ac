/* Primes for the tests of arithmetic that takes any modulus. */
#pragma once

#include "support/fixture.h"

/*
 * 2^bits - offset, for 1 to 11 limbs, with full and with nearly empty top limbs; then every tuned
 * order and prime. The offsets are the least that give primes.
 */
inline std::vector<Int> test_moduli()
{
    constexpr std::pair<size_t, int> BELOW_POWERS[] = {
        {2, 1},     {13, 1},    {60, 93},   {61, 1},   {64, 59},   {65, 49},   {120, 119},
        {128, 159}, {130, 5},   {192, 237}, {193, 31}, {255, 19},  {256, 189}, {257, 93},
        {320, 197}, {384, 317}, {448, 203}, {480, 47}, {512, 569}, {521, 1},   {539, 615},
        {576, 789}, {607, 1},   {640, 305}, {661, 589}};
    std::vector<Int> moduli;

    for (const auto &[bits, offset] : BELOW_POWERS)
        moduli.push_back(power_of_two(bits) - offset);
    for (const ecjet_curve *curve : tuned_curves()) {
        moduli.push_back(value_of(curve->order));
        if (!curve->is_binary)
            moduli.push_back(value_of(curve->field));
    }
    return moduli;
}
