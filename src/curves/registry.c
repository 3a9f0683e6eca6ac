/* Finds curves and their back ends. */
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

bool ecjet_has_name(const ecjet_curve *curve, const char *name)
{
    return has_word(curve->name, name) || has_word(curve->aliases, name);
}

const ecjet_curve *ecjet_curve_named(const char *name)
{
    for (const ecjet_backend *const *backend = ecjet_backends; *backend != NULL; backend++) {
        const ecjet_curve *curve = (*backend)->curve;
        const bool is_first = backend == ecjet_backends || backend[-1]->curve != curve;

        if (is_first && ecjet_has_name(curve, name))
            return curve;
    }
    return NULL;
}
