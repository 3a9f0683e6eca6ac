/* One back end's inline operations on a binary field and on lambda coordinates, made callable. */
#ifndef ECJET_TESTS_BINARY_SET_H
#define ECJET_TESTS_BINARY_SET_H

#include "curves/curve.h"

enum { BINARY_SLOTS = 6 };

/* Named after the fe_ and fe2_ functions. A mask comes back as the element 0 or 1. */
typedef enum {
    FE_MUL,
    FE_SQR,
    FE_MUL_TWO,
    FE_SQR_TWO,
    FE_STORE,
    FE_IS_ZERO,
    FE_INVERSE,
    FE_TRACE,
    FE_SQRT,
    FE_HALF_TRACE,
    FE2_MUL,
    FE2_SQR,
    FE2_ADD,
    FE2_ADD_IF_FIRST,
    FE2_ADD_IF_SECOND,
} binary_field_operation;

/* Named after the lambda_ functions. A mixed addition reads only x and lambda of its q. */
typedef enum {
    LAMBDA_LOAD,
    LAMBDA_STORE,
    LAMBDA_BLIND,
    LAMBDA_DOUBLE,
    LAMBDA_DOUBLE_THRICE,
    LAMBDA_ADD,
    LAMBDA_ADD_MIXED,
    LAMBDA_SUBTRACT_MIXED,
    LAMBDA_ADD_OR_DOUBLE,
    LAMBDA_ADD_COMPLETE,
} binary_point_operation;

typedef struct {
    const void *backend;
    /*
     * Argument i, counting results, is slots[at[i]]. For an fe2 it is the pair of that slot and the
     * one three further. Returns whether every spare limb is still zero.
     */
    bool (*on_field)(binary_field_operation operation, ecjet_element *slots, const size_t *at);
    /* Updates p. Lambda takes the place of y, and q's x is the factor that blinds. */
    void (*on_points)(binary_point_operation operation, ecjet_point *p, const ecjet_point *q);
} binary_set;

/* Every back end of one curve of each field, then null. */
extern const binary_set *const binary_sets[];

#endif
