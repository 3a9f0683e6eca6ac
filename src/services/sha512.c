#include "services/sha512.h"

#include "base/limbs.h"
#include "sha2_constants.h"

enum { BLOCK = 128, LENGTH_BYTES = 16 };

ECJET_INLINE uint64_t rotate(uint64_t x, unsigned bits)
{
    return x >> bits | x << (64 - bits);
}

/* The working variables stay in place, and their roles move back by one with each round. */
ECJET_INLINE void take_round(uint64_t v[8], size_t round, uint64_t addend)
{
    const uint64_t a = v[(0 - round) % 8], b = v[(1 - round) % 8], c = v[(2 - round) % 8];
    const uint64_t e = v[(4 - round) % 8], f = v[(5 - round) % 8], g = v[(6 - round) % 8];
    const uint64_t sum = v[(7 - round) % 8] + addend + (g ^ (e & (f ^ g))) +
                         (rotate(e, 14) ^ rotate(e, 18) ^ rotate(e, 41));

    v[(3 - round) % 8] += sum;
    v[(7 - round) % 8] =
        sum + (rotate(a, 28) ^ rotate(a, 34) ^ rotate(a, 39)) + (b ^ ((a ^ b) & (b ^ c)));
}

/* Replaces a word with the one sixteen rounds on. This fills the gaps in the rounds' long chain. */
ECJET_INLINE void advance_schedule(uint64_t w[16], size_t i)
{
    const uint64_t x = w[(i + 1) % 16], y = w[(i + 14) % 16];

    w[i] += w[(i + 9) % 16] + (rotate(x, 1) ^ rotate(x, 8) ^ x >> 7) +
            (rotate(y, 19) ^ rotate(y, 61) ^ y >> 6);
}

static void compress(uint64_t state[8], const uint8_t block[BLOCK])
{
    static const uint64_t constants[80] = SHA2_ROUND_CONSTANTS;
    uint64_t limbs[16], w[16], v[8];

    ecjet_limbs_from_bytes(limbs, 16, block, BLOCK);
    for (size_t i = 0; i < 16; i++)
        w[i] = limbs[15 - i];
    memcpy(v, state, sizeof v);
    for (size_t start = 0; start < 80; start += 16) {
#ifdef ECJET_SMALL
#pragma GCC unroll 8
#else
#pragma GCC unroll 16 /* Clang too needs the hint here. */
#endif
        for (size_t i = 0; i < 16; i++) {
            take_round(v, i, constants[start + i] + w[i]);
            if (start < 64)
                advance_schedule(w, i);
        }
    }
    for (size_t i = 0; i < 8; i++)
        state[i] += v[i];
}

typedef struct {
    uint64_t state[8], size;
    uint8_t block[BLOCK];
} running_hash;

static void absorb(running_hash *hash, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        const size_t filled = hash->size % BLOCK,
                     taken = size < BLOCK - filled ? size : BLOCK - filled;

        memcpy(hash->block + filled, bytes, taken);
        if (filled + taken == BLOCK)
            compress(hash->state, hash->block);
        hash->size += taken;
        bytes += taken;
        size -= taken;
    }
}

void ecjet_sha512_digest(uint8_t digest[64], const ecjet_piece *pieces, size_t count)
{
    static const uint8_t padding[BLOCK] = {0x80};
    running_hash hash = {SHA2_START, 0, {0}};
    uint8_t length[LENGTH_BYTES];

    for (size_t i = 0; i < count; i++)
        absorb(&hash, pieces[i].data, pieces[i].size);
    ecjet_limbs_to_bytes(length, sizeof length,
                         (const uint64_t[]){hash.size << 3, hash.size >> 61});
    absorb(&hash, padding, BLOCK - (hash.size + LENGTH_BYTES) % BLOCK);
    absorb(&hash, length, sizeof length);
    for (size_t i = 0; i < 8; i++)
        ecjet_limbs_to_bytes(digest + 8 * i, 8, &hash.state[i]);
}
