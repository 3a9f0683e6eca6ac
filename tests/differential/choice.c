#include "choice.h"

#include "transcript.h"

static uint64_t state;

void seed_choices(uint64_t seed)
{
    state = seed;
}

/* SplitMix64, whose output is unrelated for neighbouring seeds. */
static uint64_t next(void)
{
    uint64_t word = state += 0x9e3779b97f4a7c15;

    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

size_t below(size_t limit)
{
    return next() % limit;
}

bool one_in(size_t odds)
{
    return below(odds) == 0;
}

void fill(unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)next();
}

const char *one_of(const char *const *words, size_t count)
{
    const char *word = words[below(count)];

    if (word != NULL)
        note("with \"%s\"", word);
    return word;
}

const char *any_query(void)
{
    return one_in(3) ? ONE_OF("", "provider=default", "?provider=default", "fips=no") : NULL;
}

const char *any_point_format(void)
{
    return one_in(12) ? ONE_OF("folded") : ONE_OF("uncompressed", "compressed", "hybrid");
}

const char *any_encoding(void)
{
    return one_in(12) ? ONE_OF("implicit") : ONE_OF("named_curve", "explicit");
}
