/* ECDSA from its definition, and signatures built to reach each corner of verification. */
#pragma once

#include "support/core.h"
#include "support/key.h"

/* The digest that ECDSA reads as e, which has no more bits than n. */
Bytes digest_of(const Int &e, const Int &n);
/* The digest's leftmost bits, as many as n has, not reduced. */
Int integer_of(const Bytes &digest, const Int &n);

Signature textbook_signature(const Group &group, const Int &key, const Int &e, const Int &nonce);

/* Empty, short, exact and long; zero, equal to n, and above it. */
std::vector<Bytes> awkward_digests(const Int &n);

struct SignatureCase {
    std::string name;
    Point key;
    Bytes digest;
    Signature signature;
    ecjet_verdict verdict;
};

/* Keys lie in the subgroup, and r and s in [1, n - 1]. */
const std::vector<SignatureCase> &signature_cases(const ecjet_curve &curve);

void one_shot_sha512(uint8_t digest[64], const ecjet_piece *pieces, size_t count);
/* The nonce as src/schemes/nonce.h lays it out. */
Int expected_nonce(const ecjet_curve &curve, const Int &key, const Int &e, const Bytes &seed);
