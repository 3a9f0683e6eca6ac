/* X25519 and Ed25519, whose keys are raw bytes. A sequence with such keys has few others. */
#ifndef ECJET_DIFFERENTIAL_RAW_H
#define ECJET_DIFFERENTIAL_RAW_H

#include "reference.h"

enum { RAW_SIZE = 32 };

/* The type that most of the sequence's keys have: "EC", "X25519" or "ED25519". */
extern const char *main_type;

bool has_raw_keys(void);

/* Sets main_type, and chooses the private keys. */
void start_raw_keys(const char *type);

/* Mostly main_type. */
const char *any_raw_type(void);

/* One of PAIRS keys in the reference context. The last follows the key that was last generated. */
EVP_PKEY *raw_reference_key(const char *type, size_t index);

/* One of those keys', or now and then a small number, one near p, noise or a wrong size. */
blob any_public_half(const char *type);

#endif
