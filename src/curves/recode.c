#include "curves/recode.h"

size_t ecjet_wnaf_vartime(ecjet_sparse_digit *digits, const ecjet_scalar *k, size_t limbs,
                          unsigned width)
{
    enum { LOOKAHEAD = 32 };
    size_t count = 0;
    uint64_t carry = 0;

    /* What remains to be written is (k >> position) + carry. */
    for (size_t position = 0; position < 64 * limbs || carry != 0;) {
        uint64_t ahead = ecjet_limbs_bits(k->limb, limbs, position, LOOKAHEAD) + carry;

        if ((uint32_t)ahead == 0) {
            position += LOOKAHEAD;
            continue;
        }
        position += (size_t)__builtin_ctzll(ahead);
        uint64_t window = ecjet_limbs_bits(k->limb, limbs, position, width) + carry;
        carry = window >> (width - 1);
        digits[count++] =
            (ecjet_sparse_digit){(int16_t)position, (int16_t)(window - (carry << width))};
        position += width;
    }
    return count;
}
