/* Signed-digit forms of scalars. */
#ifndef ECJET_CURVES_RECODE_H
#define ECJET_CURVES_RECODE_H

#include "fields/scalar.h"

/* A digit, as the position of its magnitude in a table of multiples (from 1) and its sign. */
typedef struct {
    uint64_t index;
    ecjet_mask negative;
} ecjet_digit;

/*
 * Digit number `window` in [-2^(width-1), 2^(width-1)], for a table of 1, 2, 3... times a point.
 * The digits sum to k if the top bit of the last window is zero. Booth, "A signed binary
 * multiplication technique" (1951).
 */
ECJET_INLINE ecjet_digit ecjet_booth_digit(const ecjet_scalar *k, size_t limbs, size_t window,
                                           unsigned width)
{
    const uint64_t all = ((uint64_t)2 << width) - 1;
    uint64_t bits = window == 0 ? (k->limb[0] << 1) & all
                                : ecjet_limbs_bits(k->limb, limbs, window * width - 1, width + 1);
    ecjet_digit digit = {0, ecjet_mask_from_bit(bits >> width)};

    digit.index = (((bits ^ digit.negative) & all) + 1) >> 1;
    return digit;
}

/*
 * Digit number `window` of an odd k: odd and below 2^width in magnitude, for a table of 1, 3, 5...
 * times a point. The digits below window w sum to k - 2^(w width) (k >> w width | 1). Joye and
 * Tunstall, "Exponent recoding and regular exponentiation algorithms" (Africacrypt 2009).
 */
ECJET_INLINE ecjet_digit ecjet_odd_digit(const ecjet_scalar *k, size_t limbs, size_t window,
                                         unsigned width)
{
    uint64_t bits = ecjet_limbs_bits(k->limb, limbs, window * width + 1, width);
    ecjet_digit digit = {0, ecjet_mask_from_bit(~bits >> (width - 1))};

    digit.index = ((bits ^ digit.negative) & (((uint64_t)1 << (width - 1)) - 1)) + 1;
    return digit;
}

/* A nonzero digit of a sparse form: odd, and worth value 2^position. */
typedef struct {
    int16_t position, value;
} ecjet_sparse_digit;

/*
 * Writes the nonzero digits of k's width-w non-adjacent form, lowest first, and returns their
 * count. Magnitudes are below 2^(width-1). For k < 2^bits there are at most bits / width + 1.
 */
size_t ecjet_wnaf_vartime(ecjet_sparse_digit *digits, const ecjet_scalar *k, size_t limbs,
                          unsigned width);

/* The sparse digits of two scalars, taken from the top for one shared run of doublings. */
typedef struct {
    const ecjet_sparse_digit *digits[2];
    size_t left[2];
    size_t position; /* of the last digit taken; 0 at first */
} ecjet_digit_walk;

typedef struct {
    size_t distance; /* doublings that come before this digit */
    size_t scalar;   /* 0 or 1 */
    size_t entry;    /* in a table of odd multiples, from 0 */
    ecjet_mask negative;
} ecjet_walk_step;

/* Takes the highest digit that is left. There must be one. */
ECJET_INLINE ecjet_walk_step ecjet_walk_down_vartime(ecjet_digit_walk *walk)
{
    int top[2];

    for (size_t i = 0; i < 2; i++)
        top[i] = walk->left[i] > 0 ? walk->digits[i][walk->left[i] - 1].position : -1;
    const size_t scalar = top[1] >= top[0], position = (size_t)top[scalar];
    const int value = walk->digits[scalar][--walk->left[scalar]].value;
    const size_t distance = walk->position > position ? walk->position - position : 0;

    walk->position = position;
    return (ecjet_walk_step){distance, scalar, (size_t)(value < 0 ? -value : value) / 2,
                             ecjet_mask_if_negative(value)};
}

#endif
