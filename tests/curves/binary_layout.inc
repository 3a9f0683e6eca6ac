/* Defines the binary_layout of the curve CURVE(name). */
#include "curves/binary/multiples.inc"
#include "curves/binary_layout.h"

extern const uint64_t CURVE(comb)[], CURVE(odd_multiples)[];

const binary_layout KERNEL(binary_layout) = {
    .curve = &CURVE(curve),
    .comb = CURVE(comb),
    .odd_multiples = CURVE(odd_multiples),
    .entry_size = sizeof(stored_point),
    .comb_width = COMB_WIDTH,
    .comb_rows = COMB_ROWS,
    .odd_multiple_count = BASE_NAF_ENTRIES,
#if CURVE_IS_KOBLITZ
    .ring = CURVE_TAU_RING,
#endif
};
