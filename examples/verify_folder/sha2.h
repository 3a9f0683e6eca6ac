/* The SHA-2 digests of a file (FIPS 180-4). */
#ifndef SHA2_H
#define SHA2_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* `size` is 32, 48 or 64, for SHA-256, SHA-384 or SHA-512. Returns false if reading fails. */
bool sha2_of_file(uint8_t *digest, size_t size, FILE *file);

#endif
