#include "curves/curve.h"

#include "base/cpu.h"

/* The search ends, because every curve has a back end that runs on any processor of its build. */
const ecjet_backend *ecjet_backend_for(const ecjet_curve *curve)
{
    const unsigned missing = ~ecjet_cpu_features();
    const ecjet_backend *const *backend = ecjet_backends;

    while ((*backend)->curve != curve || ((*backend)->features & missing) != 0)
        backend++;
    return *backend;
}

const ecjet_curve *ecjet_next_curve(const ecjet_curve *curve)
{
    const ecjet_curve *previous = NULL;

    for (const ecjet_backend *const *backend = ecjet_backends; *backend != NULL; backend++) {
        if (previous == curve && (*backend)->curve != curve)
            return (*backend)->curve;
        previous = (*backend)->curve;
    }
    return NULL;
}

/* Not tolower, which depends on the locale. */
static int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool has_word(const char *list, const char *word)
{
    while (*list != '\0') {
        const size_t length = strcspn(list, " ");
        size_t same = 0;

        while (same < length && lower_case(list[same]) == lower_case(word[same]))
            same++;
        if (same == length && word[same] == '\0')
            return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

const ecjet_curve *ecjet_curve_named(const char *name)
{
    for (const ecjet_backend *const *backend = ecjet_backends; *backend != NULL; backend++) {
        const ecjet_curve *curve = (*backend)->curve;
        const bool is_first = backend == ecjet_backends || backend[-1]->curve != curve;

        if (is_first && (has_word(curve->name, name) || has_word(curve->aliases, name)))
            return curve;
    }
    return NULL;
}

/* The cofactor is a power of two, so its bits of k stay and the others reduce modulo the order. */
void ecjet_reduce_multiplier(ecjet_scalar *k, const ecjet_curve *curve)
{
    const ecjet_modulus *n = &curve->order;
    const uint64_t kept = k->limb[0] & (curve->cofactor - 1);
    ecjet_scalar rest = *k;

    if (curve->cofactor > 1)
        ecjet_limbs_shift_right(rest.limb, rest.limb, (unsigned)__builtin_ctzll(curve->cofactor),
                                n->limbs);
    ecjet_scalar_reduce(k, rest.limb, n->limbs, n);
    ecjet_scale_by_cofactor(k, curve);
    k->limb[0] |= kept;
    ecjet_wipe(&rest, sizeof rest);
}

void ecjet_scale_by_cofactor(ecjet_scalar *k, const ecjet_curve *curve)
{
    for (uint64_t factor = 1; factor < curve->cofactor; factor *= 2)
        ecjet_limbs_add(k->limb, k->limb, k->limb, curve->order.limbs);
}

/* One bit shorter than the field, so reduced, and odd, so not zero. */
void ecjet_blind_from_bytes(ecjet_element *blind, const ecjet_modulus *field, const uint8_t *random)
{
    const size_t size = (field->bits + 7) / 8;

    ecjet_limbs_from_bytes(blind->limb, ECJET_MAX_LIMBS, random, size);
    ecjet_limbs_shift_right(blind->limb, blind->limb, (unsigned)(8 * size - field->bits + 1),
                            field->limbs);
    blind->limb[0] |= 1;
}
