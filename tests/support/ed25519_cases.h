/* The inputs on which implementations of X25519 and Ed25519 are known to differ, made from the
 * mathematics. */
#pragma once

#include "support/edwards.h"

struct Ed25519Case {
    Bytes public_key, message, signature;
};

/*
 * Keys and commitments of small and mixed order in every encoding, s at and above the order, and
 * damaged signatures. Some are valid and some are not; stock is the judge. Cases of one key are
 * adjacent.
 */
const std::vector<Ed25519Case> &ed25519_cases();

/* Values of u: those of small order on the curve and the twist, and the edges, in every encoding.
 */
const std::vector<Bytes> &x25519_peers();
