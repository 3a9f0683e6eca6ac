/*
 * ecjet: ECDSA and ECDH on prime and binary curves, X25519 and Ed25519. docs/api.md is the manual.
 *
 * Every function is safe to call from any thread. Only a batch with several threads allocates.
 * Operations on secrets take constant time. Outputs must not overlap inputs.
 *
 * A function that writes bytes takes `out`, its `capacity`, and `size` for the count written. On
 * failure it leaves `out` alone and sets *size to zero, except that ECJET_ERROR_SHORT_BUFFER sets
 * it to the capacity needed. A function that makes a key leaves it unset on failure.
 */
#ifndef ECJET_ECJET_H
#define ECJET_ECJET_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define ECJET_API __attribute__((visibility("default")))
#define ECJET_CHECKED ECJET_API __attribute__((warn_unused_result))
#else
#define ECJET_API
#define ECJET_CHECKED
#endif

/* Later releases may add errors. Only ECJET_OK is success. */
typedef enum {
    ECJET_OK = 0,
    ECJET_ERROR_BAD_SIGNATURE = 1,   /* well formed, but not this key's for this digest */
    ECJET_ERROR_NULL = 2,            /* a pointer that must not be null is */
    ECJET_ERROR_UNKNOWN_CURVE = 3,   /* no curve has this name */
    ECJET_ERROR_UNKNOWN_FORMAT = 4,  /* not a value of the format's enumeration */
    ECJET_ERROR_UNSET_KEY = 5,       /* zeroed, wiped, or not made successfully */
    ECJET_ERROR_CURVE_MISMATCH = 6,  /* the two keys are on different curves */
    ECJET_ERROR_TRUNCATED = 7,       /* an encoding is too short */
    ECJET_ERROR_OVERSIZED = 8,       /* an encoding is too long */
    ECJET_ERROR_MALFORMED = 9,       /* non-canonical DER, or a point's unknown first byte */
    ECJET_ERROR_OUT_OF_RANGE = 10,   /* a scalar outside [1, n - 1], a coordinate off the field */
    ECJET_ERROR_INFINITY = 11,       /* the point at infinity is no key and no secret */
    ECJET_ERROR_OFF_CURVE = 12,      /* the point does not satisfy the curve's equation */
    ECJET_ERROR_WRONG_SUBGROUP = 13, /* the point is no multiple of the generator */
    ECJET_ERROR_DIGEST_SIZE = 14,    /* empty, or longer than ECJET_MAX_DIGEST_SIZE */
    ECJET_ERROR_SHORT_BUFFER = 15,   /* the output does not fit */
    ECJET_ERROR_RANDOM = 16,         /* the random source failed */
    ECJET_ERROR_WRONG_PURPOSE = 17   /* X25519 keys only agree, and Ed25519 keys only sign */
} ecjet_status;

/* A static English phrase for any value. */
ECJET_API const char *ecjet_status_message(ecjet_status status);

/* Such as "0.2.0". */
ECJET_API const char *ecjet_version(void);

/* Enough for every curve. */
enum {
    ECJET_MAX_PRIVATE_KEY_SIZE = 72,
    ECJET_MAX_PUBLIC_KEY_SIZE = 145,
    ECJET_MAX_SECRET_SIZE = 72,
    ECJET_MAX_SIGNATURE_SIZE = 153,
    ECJET_MAX_DIGEST_SIZE = 72,
    ECJET_MAX_RANDOM_REQUEST = 256
};

/* Curves are static objects. */
typedef struct ecjet_curve ecjet_curve;

/* Takes a name such as "P-256", "secp256r1", "prime256v1", "X25519" or "Ed25519", in either case.
 */
ECJET_CHECKED ecjet_status ecjet_curve_find(const ecjet_curve **curve, const char *name);

/* Lists the curves that have both ECDSA and ECDH, from 0. Null past the last. */
ECJET_API const ecjet_curve *ecjet_curve_at(size_t index);

/* OpenSSL's short name, or null for null. */
ECJET_API const char *ecjet_curve_name(const ecjet_curve *curve);

/*
 * A source of secret random bytes. `fill` returns 0 on success, and is asked for at most
 * ECJET_MAX_RANDOM_REQUEST bytes at a time. A batch calls it from any of its threads, one at a
 * time, and a failure fails each item that was waiting for those bytes. A null `const ecjet_random
 * *` means the operating system's source.
 */
typedef struct {
    int (*fill)(void *context, uint8_t *bytes, size_t size);
    void *context;
} ecjet_random;

/* Keys own no memory, and may be copied by assignment. They mean nothing to another process. */
typedef struct {
    uint64_t opaque[16];
} ecjet_private_key;

typedef struct {
    uint64_t opaque[40];
} ecjet_public_key;

ECJET_CHECKED ecjet_status ecjet_private_key_generate(ecjet_private_key *key,
                                                      const ecjet_curve *curve,
                                                      const ecjet_random *random);

/* The encoding is a big-endian number with as many bytes as the curve's order. For X25519 and
 * Ed25519 it is any 32 bytes, as in RFC 7748 and RFC 8032. */
ECJET_CHECKED ecjet_status ecjet_private_key_import(ecjet_private_key *key,
                                                    const ecjet_curve *curve, const uint8_t *bytes,
                                                    size_t size);
ECJET_CHECKED ecjet_status ecjet_private_key_export(uint8_t *out, size_t capacity, size_t *size,
                                                    const ecjet_private_key *key);

/* Zeroes the key in a way that the compiler cannot remove. Takes null too. */
ECJET_API void ecjet_private_key_wipe(ecjet_private_key *key);

typedef enum { ECJET_POINT_UNCOMPRESSED = 1, ECJET_POINT_COMPRESSED = 2 } ecjet_point_format;

ECJET_CHECKED ecjet_status ecjet_public_key_derive(ecjet_public_key *key,
                                                   const ecjet_private_key *private_key,
                                                   const ecjet_random *random);

/*
 * Reads a SEC 1 point in either format, and validates it fully. X25519 and Ed25519 have their RFCs'
 * 32 bytes as both formats. Like OpenSSL, they take points of any order and non-canonical
 * encodings.
 */
ECJET_CHECKED ecjet_status ecjet_public_key_import(ecjet_public_key *key, const ecjet_curve *curve,
                                                   const uint8_t *bytes, size_t size);
ECJET_CHECKED ecjet_status ecjet_public_key_export(uint8_t *out, size_t capacity, size_t *size,
                                                   const ecjet_public_key *key,
                                                   ecjet_point_format format);

/* The bytes that ecjet_public_key_prepare needs for a key of this curve. Zero for null and X25519.
 */
ECJET_API size_t ecjet_table_size(const ecjet_curve *curve);

/*
 * Makes `prepared` a copy of `key` that verifies several times faster, from a table in the caller's
 * memory. The table needs no alignment, and must stay in place and unchanged while `prepared` or a
 * copy of it is used. `prepared` may be `key`, and is left alone on failure.
 */
ECJET_CHECKED ecjet_status ecjet_public_key_prepare(ecjet_public_key *prepared,
                                                    const ecjet_public_key *key, void *table,
                                                    size_t capacity);

/*
 * ECDH without the cofactor (SEC 1, 3.3.1), as OpenSSL's default. Writes the shared x coordinate,
 * as long as a field element. Pass it through a key derivation function. On X25519 this is RFC
 * 7748's function, and a peer of small order gives ECJET_ERROR_INFINITY.
 */
ECJET_CHECKED ecjet_status ecjet_agree(uint8_t *out, size_t capacity, size_t *size,
                                       const ecjet_private_key *key, const ecjet_public_key *peer,
                                       const ecjet_random *random);

/* The fixed format is r and then s, each as long as a private key (IEEE 1363). */
typedef enum { ECJET_SIGNATURE_DER = 1, ECJET_SIGNATURE_FIXED = 2 } ecjet_signature_format;

/*
 * ECDSA on a message's digest, on SM2's curve too. The capacity must suit the curve's longest
 * signature. With an Ed25519 key, `digest` is the message itself, of any length, and the format
 * must be ECJET_SIGNATURE_FIXED, which then means RFC 8032's 64 bytes.
 */
ECJET_CHECKED ecjet_status ecjet_sign(uint8_t *out, size_t capacity, size_t *size,
                                      const ecjet_private_key *key, const uint8_t *digest,
                                      size_t digest_size, ecjet_signature_format format,
                                      const ecjet_random *random);

/* Returns ECJET_OK only for a valid signature. */
ECJET_CHECKED ecjet_status ecjet_verify(const ecjet_public_key *key, const uint8_t *digest,
                                        size_t digest_size, const uint8_t *signature,
                                        size_t signature_size, ecjet_signature_format format);

/*
 * Batches. An item has the arguments of the single call, and receives its `size` and `status`.
 * Items may mix keys and curves. A batch returns the first failed item's status, or ECJET_OK if
 * none failed, as for no items. It uses up to `threads` threads, the caller's included; 0 means 1.
 */

typedef struct {
    const ecjet_private_key *key;
    const ecjet_public_key *peer;
    uint8_t *out;
    size_t capacity, size;
    ecjet_status status;
} ecjet_agree_item;

typedef struct {
    const ecjet_private_key *key;
    const uint8_t *digest;
    size_t digest_size;
    uint8_t *out;
    size_t capacity, size;
    ecjet_status status;
} ecjet_sign_item;

typedef struct {
    const ecjet_public_key *key;
    const uint8_t *digest;
    size_t digest_size;
    const uint8_t *signature;
    size_t signature_size;
    ecjet_status status;
} ecjet_verify_item;

ECJET_CHECKED ecjet_status ecjet_agree_batch(ecjet_agree_item *items, size_t count,
                                             const ecjet_random *random, unsigned threads);
ECJET_CHECKED ecjet_status ecjet_sign_batch(ecjet_sign_item *items, size_t count,
                                            ecjet_signature_format format,
                                            const ecjet_random *random, unsigned threads);
ECJET_CHECKED ecjet_status ecjet_verify_batch(ecjet_verify_item *items, size_t count,
                                              ecjet_signature_format format, unsigned threads);

#ifdef __cplusplus
}
#endif

#endif
