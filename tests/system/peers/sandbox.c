/*
 * sandbox errno|kill used|unused CURVE...
 * Seeds OpenSSL and gives up getrandom, which then fails or kills. EC keys must go on working,
 * whether or not any was used before. Exits with 77 if the kernel takes no filter.
 */
#include "evp_calls.h"

#include <openssl/rand.h>

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>

static bool forbid_getrandom(unsigned action)
{
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_getrandom, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, action),
    };
    const struct sock_fprog filter = {COUNT_OF(code), code};

    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

static void *use_curves(void *names)
{
    for (char **curve = names; *curve != NULL; curve++) {
        EVP_PKEY *key = generate(*curve);
        signature first, second;

        REQUIRE(works(key));
        if (EVP_PKEY_is_a(key, "EC")) {
            REQUIRE(sign(&first, key) && sign(&second, key));
            REQUIRE(first.size != second.size ||
                    memcmp(first.bytes, second.bytes, first.size) != 0);
        }

        EVP_PKEY *decoded = decoded_copy(key), *another = generate(*curve);

        REQUIRE(works(decoded) && works(another) && EVP_PKEY_eq(key, another) == 0);
        REQUIRE(!can_derive(key) || derives(decoded, another));
        EVP_PKEY_free(another);
        EVP_PKEY_free(decoded);
        EVP_PKEY_free(key);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    unsigned char byte;
    pthread_t thread;

    REQUIRE(argc > 3 && RAND_priv_bytes(&byte, 1) == 1);
    if (strcmp(argv[2], "used") == 0)
        use_curves(argv + 3);

    const bool kills = strcmp(argv[1], "kill") == 0;

    if (!forbid_getrandom(kills ? SECCOMP_RET_KILL_PROCESS : SECCOMP_RET_ERRNO | EPERM))
        return 77;
    REQUIRE(kills || (getrandom(&byte, 1, 0) == -1 && errno == EPERM));
    use_curves(argv + 3);

    /* A new thread has generators of its own to seed. */
    REQUIRE(pthread_create(&thread, NULL, use_curves, argv + 3) == 0);
    return pthread_join(thread, NULL);
}
