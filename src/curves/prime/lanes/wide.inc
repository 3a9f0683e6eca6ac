/*
 * Batches of one prime curve on eight lanes. A generated file defines what backend.inc needs, with
 * LANES(name) for the symbols of eight lanes and NARROW(name) for those of four.
 */
#include "curves/prime/comb.inc"
#include "kernels/wide_kernels.inc"

extern const ecjet_backend KERNEL(backend);
extern const ecjet_batch_lanes NARROW(batch_lanes);
#define LENDER KERNEL(backend)

#include "curves/prime/lanes/elements.inc"
#include "curves/prime/lanes/multiples.inc"
#include "curves/prime/lanes/wide_rows.inc"
#include "curves/prime/verdict.inc"

#include "curves/prime/lanes/batch.inc"
#include "curves/prime/lanes/batch_verify.inc"
