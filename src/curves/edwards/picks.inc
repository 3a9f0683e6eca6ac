/* Chooses entries of the combs. The includer has point.inc. */
#include "kernels/scan.h"

extern const uint64_t CURVE(comb)[];
static const table_entry *const base_comb = (const table_entry *)CURVE(comb);

/* Sets r to this row's entry for k's digit in constant time, and returns the mask that negates it.
 */
ECJET_INLINE ecjet_mask scan_row(table_entry *r, ecjet_scan *scan, size_t row,
                                 const ecjet_scalar *k)
{
    const ecjet_digit digit = ecjet_booth_digit(k, CURVE_LIMBS, row, CURVE_COMB_WIDTH);
    const ecjet_mask is_zero = ecjet_mask_if_zero(digit.index);

    scan(LIMBS_OF(r), CONST_LIMBS_OF(&base_comb[row * COMB_ENTRIES]), COMB_ENTRIES, digit.index,
         ENTRY_LIMBS);
    for (size_t i = 0; i < CURVE_LIMBS; i++) {
        r->sum.limb[i] |= is_zero & neutral_entry.sum.limb[i];
        r->difference.limb[i] |= is_zero & neutral_entry.difference.limb[i];
    }
    return digit.negative;
}

typedef struct {
    const table_entry *entry;
    ecjet_mask negate;
} comb_pick;

enum { CLAIM_PICKS = COMB_ROWS + KEY_COMB_ROWS };

/* Lists the entries for k's nonzero digits, and asks the cache for them. Returns the list's end. */
ECJET_INLINE comb_pick *pick_entries_vartime(comb_pick *next, const table_entry *comb, size_t rows,
                                             unsigned width, const ecjet_scalar *k,
                                             ecjet_mask negate)
{
    for (size_t row = 0; row < rows; row++) {
        const ecjet_digit digit = ecjet_booth_digit(k, CURVE_LIMBS, row, width);

        if (digit.index != 0) {
            const table_entry *entry = &comb[(row << (width - 1)) + digit.index - 1];

            __builtin_prefetch(&entry->sum);
            __builtin_prefetch(&entry->product);
            *next++ = (comb_pick){entry, digit.negative ^ negate};
        }
    }
    return next;
}

/* Returns the count of the entries for s G and, if there is a key's table, for -h Q. */
static size_t pick_claim_entries_vartime(comb_pick picks[CLAIM_PICKS],
                                         const ecjet_edwards_claim *claim,
                                         const table_entry *key_comb)
{
    comb_pick *end =
        pick_entries_vartime(picks, base_comb, COMB_ROWS, CURVE_COMB_WIDTH, &claim->s, 0);

    if (key_comb != NULL)
        end = pick_entries_vartime(end, key_comb, KEY_COMB_ROWS, CURVE_KEY_COMB_WIDTH, &claim->h,
                                   ~(ecjet_mask)0);
    return (size_t)(end - picks);
}
