/* Two safegcd divisions at once, for moduli of up to 256 bits. fields/divide.c names the numbers.
 */
#ifndef ECJET_KERNELS_DIVIDE_PAIR_H
#define ECJET_KERNELS_DIVIDE_PAIR_H

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>

enum { ECJET_PAIR_BITS = 30, ECJET_PAIR_DIGITS = 9 };

/*
 * Each vector's low half belongs to one division and its high half to the other. Digits lie in
 * [0, 2^30), but for the top one, which is signed and has only its low 32 bits set properly.
 */
typedef struct {
    alignas(32) int64_t f_and_d[ECJET_PAIR_DIGITS][4];
    int64_t g_and_e[ECJET_PAIR_DIGITS][4];
    int64_t modulus[ECJET_PAIR_DIGITS][4]; /* beside d; zero beside f */
    uint64_t inverse[4];                   /* 1/m mod 2^30, beside d */
    int32_t f_row[2][4], g_row[2][4];      /* each ends in its row of the matrix still to apply */
    int32_t zeta[2][4];                    /* four copies of 4 zeta + 1 or 4 zeta + 2 */
} ecjet_division_pair;

/*
 * Each of the turns > 0 applies the matrix, divides by 2^30, and finds the matrix of the next 30
 * division steps. Takes constant time and clears the vector registers.
 */
void ecjet_divide_pair_avx2(ecjet_division_pair *pair, size_t turns);

#endif
