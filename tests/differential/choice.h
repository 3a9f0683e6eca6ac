/* Seeded choices. Nothing here depends on OpenSSL's generator. */
#ifndef ECJET_DIFFERENTIAL_CHOICE_H
#define ECJET_DIFFERENTIAL_CHOICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns one of its string arguments, which may be null, and writes it to the transcript. */
#define ONE_OF(...) one_of((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

void seed_choices(uint64_t seed);
size_t below(size_t limit);
bool one_in(size_t odds);
void fill(unsigned char *bytes, size_t size);
const char *one_of(const char *const *words, size_t count);

/* A property query that stock's default provider satisfies, or null. */
const char *any_query(void);

const char *any_point_format(void);
const char *any_encoding(void);

#endif
