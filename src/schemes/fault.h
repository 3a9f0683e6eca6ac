/* Why a decoder refuses its input. */
#ifndef ECJET_SCHEMES_FAULT_H
#define ECJET_SCHEMES_FAULT_H

#include <stddef.h>

typedef enum {
    ECJET_NO_FAULT,
    ECJET_FAULT_TRUNCATED,
    ECJET_FAULT_OVERSIZED,
    ECJET_FAULT_MALFORMED,
    ECJET_FAULT_RANGE,
    ECJET_FAULT_INFINITY,
    ECJET_FAULT_OFF_CURVE,
} ecjet_fault;

static inline ecjet_fault ecjet_size_fault(size_t size, size_t expected)
{
    if (size == expected)
        return ECJET_NO_FAULT;
    return size < expected ? ECJET_FAULT_TRUNCATED : ECJET_FAULT_OVERSIZED;
}

#endif
