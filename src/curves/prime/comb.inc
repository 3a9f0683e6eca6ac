/* The generator's table, and the entries of any such table that a scalar picks. */
#include "curves/prime/multiples.inc"
#include "curves/recode.h"
#include "kernels/scan.h"

extern const uint64_t CURVE(comb)[], CURVE(odd_multiples)[];
static const comb_table *const base_comb = (const comb_table *)CURVE(comb);

/* Replaces k with the smaller of k and n - k, and says whether that negated it. */
static inline ecjet_mask fold(ecjet_scalar *folded, const ecjet_scalar *k)
{
    ecjet_scalar_reflect_if(folded, k, ~(ecjet_mask)0, &curve->order);
    ecjet_mask negated = ecjet_limbs_less(folded->limb, k->limb, CURVE_ORDER_LIMBS);
    ecjet_limbs_select(folded->limb, negated, folded->limb, k->limb, CURVE_ORDER_LIMBS);
    return negated;
}

/* Packed, because a verification keeps hundreds on the stack. `negate` widens to a mask. */
typedef struct __attribute__((packed)) {
    const affine *entry;
    int8_t negate;
} comb_pick;

/* Lists the entries that sum to k times the table's point, and starts to fetch them. */
static comb_pick *pick_entries_vartime(comb_pick *pick, const comb_table *table,
                                       const ecjet_scalar *k)
{
    ecjet_scalar folded;
    ecjet_mask negated = fold(&folded, k);

    for (size_t row = 0; row < COMB_ROWS; row++) {
        ecjet_digit digit = ecjet_booth_digit(&folded, CURVE_ORDER_LIMBS, row, COMB_WIDTH);

        if (digit.index != 0) {
            *pick = (comb_pick){&table->entry[row][digit.index - 1],
                                (int8_t)(digit.negative ^ negated)};
            __builtin_prefetch(pick->entry);
            pick++;
        }
    }
    return pick;
}
