#include "schemes/der.h"

enum { INTEGER = 0x02, SEQUENCE = 0x30, LONG_LENGTH = 0x80, ONE_LENGTH_BYTE = 0x81 };

/* So an integer's length takes the short form, and the sequence's at most one more byte. */
_Static_assert(2 * (2 + sizeof(ecjet_scalar) + 1) < 256, "a signature is too long");

static size_t header_size(size_t content_size)
{
    return content_size < LONG_LENGTH ? 2 : 3;
}

/* With room for a zero sign bit. The value is not zero. */
static size_t integer_size(const uint64_t *limbs, size_t count)
{
    while (count > 1 && limbs[count - 1] == 0)
        count--;
    return (64 * count - (size_t)__builtin_clzll(limbs[count - 1])) / 8 + 1;
}

size_t ecjet_der_limit(const ecjet_modulus *n)
{
    const size_t content_size = 2 * (2 + n->bits / 8 + 1);

    return header_size(content_size) + content_size;
}

static uint8_t *put_integer(uint8_t *next, const ecjet_scalar *value, size_t size, size_t limbs)
{
    const size_t digits = size < 8 * limbs ? size : 8 * limbs;

    next[0] = INTEGER;
    next[1] = (uint8_t)size;
    next[2] = 0;
    ecjet_limbs_to_bytes(next + 2 + size - digits, digits, value->limb);
    return next + 2 + size;
}

size_t ecjet_der_encode_vartime(uint8_t *der, const ecjet_signature *signature,
                                const ecjet_modulus *n)
{
    const size_t r_size = integer_size(signature->r.limb, n->limbs);
    const size_t s_size = integer_size(signature->s.limb, n->limbs);
    const size_t content_size = 2 + r_size + 2 + s_size, header = header_size(content_size);

    der[0] = SEQUENCE;
    der[1] = ONE_LENGTH_BYTE;
    der[header - 1] = (uint8_t)content_size;
    put_integer(put_integer(der + header, &signature->r, r_size, n->limbs), &signature->s, s_size,
                n->limbs);
    return header + content_size;
}

/* Returns what follows the integer, or null. */
static const uint8_t *get_integer(ecjet_scalar *value, const uint8_t *next, const uint8_t *end,
                                  const ecjet_modulus *n)
{
    if (next == NULL || end - next < 3 || next[0] != INTEGER || next[1] == 0 ||
        next[1] > end - next - 2 || next[2] >= 0x80)
        return NULL;
    const size_t size = next[1], sign_bytes = next[2] == 0;
    if (size - sign_bytes > 8 * n->limbs)
        return NULL;
    ecjet_limbs_from_bytes(value->limb, n->limbs, next + 2 + sign_bytes, size - sign_bytes);
    if (ecjet_limbs_is_zero(value->limb, n->limbs) ||
        !ecjet_limbs_less(value->limb, n->value, n->limbs) ||
        integer_size(value->limb, n->limbs) != size)
        return NULL;
    return next + 2 + size;
}

bool ecjet_der_decode_vartime(ecjet_signature *signature, const uint8_t *der, size_t size,
                              const ecjet_modulus *n)
{
    if (size < 3 || der[0] != SEQUENCE)
        return false;
    const size_t header = der[1] == ONE_LENGTH_BYTE ? 3 : 2, content_size = der[header - 1];
    const uint8_t *end = der + size;

    return header == header_size(content_size) && header + content_size == size &&
           get_integer(&signature->s, get_integer(&signature->r, der + header, end, n), end, n) ==
               end;
}
