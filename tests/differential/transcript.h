/* The output, which must be the same with ecjet as without. */
#ifndef ECJET_DIFFERENTIAL_TRANSCRIPT_H
#define ECJET_DIFFERENTIAL_TRANSCRIPT_H

#include <stdbool.h>
#include <stddef.h>

/* Each makes a call, and writes its name, its result and the error queue, which it empties. */
#define CALL(function, ...) (show_number(#function, function(__VA_ARGS__)) > 0)
#define MAKE(function, ...) show_pointer(#function, function(__VA_ARGS__))

/* Ends the sequence if the test's own preparation fails. */
#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition))

void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
long show_number(const char *name, long result);
void *show_pointer(const char *name, void *result);
_Noreturn void give_up(const char *condition);

/*
 * Writes the size and a hash of the bytes. Once a random key is in play, the hash gives way to the
 * order in which the value first appeared, so that only equalities show.
 */
void show_bytes(const char *name, const void *bytes, size_t size);

extern bool random_key_in_play;

#endif
