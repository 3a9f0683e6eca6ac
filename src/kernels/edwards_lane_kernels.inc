/*
 * Declares the lane kernels of an Edwards curve. The includer defines LANES(name) as a kernel's
 * symbol, and includes the LANE_ macros. Every kernel takes constant time, in at most
 * LANE_KERNEL_STACK bytes of stack. asm/lib/Ecjet/Lanes/EdwardsKernels.pm has the formulas.
 *
 * An element's limbs have one of two bounds, here called a factor's and a product's.
 */
#include "base/secret.h"

_Static_assert(LANE_COUNT == 4, "the formulas that spread a point over the lanes name four");

/* Four elements. Only these kernels give them meaning; lanes may be copied. */
typedef struct {
    _Alignas(32) uint64_t vector[LANE_VECTORS][LANE_COUNT];
} lanes;

/* Four elements in the scalar kernels' form, side by side. */
typedef struct {
    _Alignas(32) uint64_t limb[CURVE_LIMBS][LANE_COUNT];
} lane_words;

/* Words become a factor, two of either kind a product, and a product words. r overlaps no operand.
 */
void LANES(from_words)(lanes *r, const lane_words *a);
void LANES(mul)(lanes *r, const lanes *a, const lanes *b);
void LANES(to_words)(lane_words *r, const lanes *a);

/* Squares a product count > 0 times. */
void LANES(square_often)(lanes *r, size_t count);

/* Two factors. The lanes have x + z and x - z of two points; and (A - 2) / 4, anything, u and -u.
 */
typedef struct {
    lanes points, constants;
} lane_ladder;

/*
 * Takes count > 0 steps. Each makes the second point the sum, and the first the double of the
 * second if its mask is set, or else of itself.
 */
void LANES(ladder)(lane_ladder *state, const ecjet_mask *swaps, size_t count);

/* A spread point is a product with x, y, t and z in its lanes. This doubles it count > 0 times. */
void LANES(double_spread)(lanes *p, size_t count);

/* Makes the addends for a spread point and its negative. `scales` is the factor 1, 1, 2 d and 2. */
void LANES(prepare)(lanes addends[2], const lanes *p, const lanes *scales);
void LANES(add_spread)(lanes *p, const lanes *addend);

/* A point in each lane, as four products: x, y, t and z. */
typedef struct {
    lanes coordinate[4];
} lane_sums;

/* A table's entry for each lane, and the mask that negates it. */
typedef struct {
    _Alignas(32) const uint64_t *entry[LANE_COUNT];
    ecjet_mask negate[LANE_COUNT];
} lane_addends;

/* Reads all of four rows of the generator's comb. Each index counts from 1, and 0 takes `neutral`.
 */
void LANES(scan_rows)(uint64_t *entries, const uint64_t *rows, const uint64_t indices[LANE_COUNT],
                      const uint64_t *neutral);

void LANES(start_sums)(lane_sums *sums, const lane_addends *addends);
void LANES(add_to_sums)(lane_sums *sums, const lane_addends *addends);

/* Clears every vector and mask register. */
void LANES(wipe_registers)(void);
