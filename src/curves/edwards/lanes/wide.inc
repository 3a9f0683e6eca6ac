/*
 * Batches of an Edwards curve on eight lanes. A generated file defines what backend.inc needs, with
 * LANES(name) for the symbols of eight lanes and NARROW(name) for those of four.
 */
#include "curves/edwards/point.inc"
#include "kernels/edwards_wide_kernels.inc"

extern const ecjet_edwards_lanes NARROW(batch_lanes);

#include "curves/edwards/halving.inc"
#include "curves/edwards/lanes/elements.inc"
#include "curves/edwards/picks.inc"

#include "curves/edwards/lanes/wide_rows.inc"

#include "curves/edwards/lanes/batch.inc"
