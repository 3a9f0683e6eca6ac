#include "instructions.h"

#include <stddef.h>

__extension__ typedef unsigned __int128 wide;

static const uint64_t LOW_52 = ((uint64_t)1 << 52) - 1;

/* Sets *r to the expression's value in each lane i, after reading all that it needs. */
#define EACH_LANE(expression)                                                                      \
    vector result;                                                                                 \
    for (size_t i = 0; i < VECTOR_LANES; i++)                                                      \
        result.lane[i] = (expression);                                                             \
    *r = result

#define UNARY(name, expression)                                                                    \
    void RENDERED(name)(const vector *a, vector *r)                                                \
    {                                                                                              \
        EACH_LANE(expression);                                                                     \
    }
#define BINARY(name, expression)                                                                   \
    void RENDERED(name)(const vector *b, const vector *a, vector *r)                               \
    {                                                                                              \
        EACH_LANE(expression);                                                                     \
    }
#define UNARY_BY(name, expression)                                                                 \
    void RENDERED(name)(unsigned immediate, const vector *a, vector *r)                            \
    {                                                                                              \
        EACH_LANE(expression);                                                                     \
    }
#define BINARY_BY(name, expression)                                                                \
    void RENDERED(name)(unsigned immediate, const vector *b, const vector *a, vector *r)           \
    {                                                                                              \
        EACH_LANE(expression);                                                                     \
    }

static wide product(uint64_t a, uint64_t b)
{
    return (wide)(a & LOW_52) * (b & LOW_52);
}

/* A count of 64 or more leaves zero. */
static uint64_t shifted_up(uint64_t a, uint64_t count)
{
    const uint64_t excess = count >> 6;

    return (a << (count & 63)) & (((excess | (0 - excess)) >> 63) - 1);
}

/* Each bit of the result is the table's entry for that bit of x, y and z. */
static uint64_t looked_up(unsigned table, uint64_t x, uint64_t y, uint64_t z)
{
    uint64_t result = 0;

    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? x : ~x) & (row & 2 ? y : ~y) & (row & 1 ? z : ~z);
    return result;
}

/* Reads every lane of both tables. */
static uint64_t entry_of(const vector *low, const vector *high, uint64_t index)
{
    uint64_t result = 0;

    for (uint64_t i = 0; i < (uint64_t)2 * VECTOR_LANES; i++) {
        const uint64_t difference = (index ^ i) % ((uint64_t)2 * VECTOR_LANES);

        result |= (i < VECTOR_LANES ? low : high)->lane[i % VECTOR_LANES] &
                  (uint64_t)((int64_t)(difference - 1) >> 63);
    }
    return result;
}

UNARY(vmovdqu64, a->lane[i])
UNARY(vpbroadcastq, a->lane[0])
UNARY(vbroadcasti32x4, a->lane[i % 2])
BINARY(vpaddq, a->lane[i] + b->lane[i])
BINARY(vpsubq, a->lane[i] - b->lane[i])
BINARY(vpandq, a->lane[i] & b->lane[i])
BINARY(vporq, a->lane[i] | b->lane[i])
BINARY(vpxorq, a->lane[i] ^ b->lane[i])
BINARY(vpsllvq, shifted_up(a->lane[i], b->lane[i]))
BINARY(vpmadd52luq, r->lane[i] + (a->lane[i] * b->lane[i] & LOW_52))
BINARY(vpmadd52huq, r->lane[i] + (uint64_t)(product(a->lane[i], b->lane[i]) >> 52))
BINARY(vpunpcklqdq, (i % 2 ? b : a)->lane[i & 2])
BINARY(vpunpckhqdq, (i % 2 ? b : a)->lane[i | 1])
BINARY(vpermt2q, entry_of(r, b, a->lane[i]))
UNARY_BY(vpsllq, a->lane[i] << immediate)
UNARY_BY(vpsrlq, a->lane[i] >> immediate)
UNARY_BY(vpsraq, (uint64_t)((int64_t)a->lane[i] >> immediate))
UNARY_BY(vpermq, a->lane[immediate >> 2 * i & 3])
UNARY_BY(vpermilpd, a->lane[(i & 2) | (immediate >> i & 1)])
BINARY_BY(vpternlogq, looked_up(immediate, r->lane[i], a->lane[i], b->lane[i]))
BINARY_BY(vshufi64x2, (i < 2 ? a : b)->lane[(size_t)(immediate >> i / 2 & 1) << 1 | i % 2])
BINARY_BY(vinserti32x4, i / 2 == immediate ? b->lane[i % 2] : a->lane[i])

void RENDERED(clear)(vector *r)
{
    *r = (vector){{0}};
}

void RENDERED(vpblendmq)(const vector *b, const vector *a, vector *r, uintptr_t mask)
{
    EACH_LANE((mask >> i & 1 ? b : a)->lane[i]);
}

/* The kernels extract only to memory, so this leaves the upper half of *r alone. */
void RENDERED(vextracti32x4)(unsigned immediate, const vector *a, vector *r)
{
    for (size_t i = 0; i < 2; i++)
        r->lane[i] = a->lane[(size_t)immediate * 2 + i];
}
