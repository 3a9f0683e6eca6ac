/* Makes a P-256 key pair, signs a digest, and verifies the signature. */
#include <ecjet/ecjet.h>

#include <stdio.h>
#include <stdlib.h>

static void check(ecjet_status status, const char *step)
{
    if (status != ECJET_OK) {
        fprintf(stderr, "%s: %s\n", step, ecjet_status_message(status));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    uint8_t digest[32] = {1, 2, 3}; /* stands for the SHA-256 of a message */
    uint8_t signature[ECJET_MAX_SIGNATURE_SIZE];
    size_t size = 0;
    const ecjet_curve *curve = NULL;
    ecjet_private_key private_key;
    ecjet_public_key public_key;

    /* The nulls choose the system's random source. */
    check(ecjet_curve_find(&curve, "P-256"), "find the curve");
    check(ecjet_private_key_generate(&private_key, curve, NULL), "generate a key");
    check(ecjet_public_key_derive(&public_key, &private_key, NULL), "derive the public key");
    check(ecjet_sign(signature, sizeof signature, &size, &private_key, digest, sizeof digest,
                     ECJET_SIGNATURE_DER, NULL),
          "sign");
    ecjet_private_key_wipe(&private_key);

    check(ecjet_verify(&public_key, digest, sizeof digest, signature, size, ECJET_SIGNATURE_DER),
          "verify");
    printf("A %zu-byte signature on %s is valid.\n", size, ecjet_curve_name(curve));

    digest[0] ^= 1;
    const ecjet_status altered =
        ecjet_verify(&public_key, digest, sizeof digest, signature, size, ECJET_SIGNATURE_DER);
    printf("With another digest, %s.\n", ecjet_status_message(altered));
    return altered == ECJET_ERROR_BAD_SIGNATURE ? EXIT_SUCCESS : EXIT_FAILURE;
}
