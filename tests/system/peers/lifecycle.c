/* lifecycle CONFIGURATION: loads and unloads the provider around threads, forks and live keys. */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include <pthread.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (ERR_print_errors_fp(stderr), OPENSSL_die(#condition, __FILE__, __LINE__)))

typedef struct {
    OSSL_LIB_CTX *libctx;
    EVP_PKEY *key;
} user;

typedef struct {
    unsigned char bytes[80];
    size_t size;
} signature;

static pthread_barrier_t worked, unloaded;

static signature sign(const user *u)
{
    static const unsigned char message[] = "message";
    signature made = {{0}, sizeof made.bytes};
    EVP_MD_CTX *context = EVP_MD_CTX_new();

    REQUIRE(EVP_DigestSignInit_ex(context, NULL, "SHA256", u->libctx, NULL, u->key, NULL) == 1 &&
            EVP_DigestSign(context, made.bytes, &made.size, message, sizeof message) == 1);
    EVP_MD_CTX_reset(context);
    REQUIRE(EVP_DigestVerifyInit_ex(context, NULL, "SHA256", u->libctx, NULL, u->key, NULL) == 1 &&
            EVP_DigestVerify(context, made.bytes, made.size, message, sizeof message) == 1);
    EVP_MD_CTX_free(context);
    return made;
}

static user start(const char *configuration)
{
    user u = {OSSL_LIB_CTX_new(), NULL};

    REQUIRE(OSSL_LIB_CTX_load_config(u.libctx, configuration));
    u.key = EVP_PKEY_Q_keygen(u.libctx, NULL, "EC", "P-256");
    REQUIRE(u.key != NULL &&
            strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(u.key)), "ecjet") == 0);
    return u;
}

static void stop(user *u)
{
    EVP_PKEY_free(u->key);
    OSSL_LIB_CTX_free(u->libctx);
}

/* It ends only after its library context is gone. */
static void *work(void *argument)
{
    const user *u = argument;

    for (int i = 0; i < 40; i++)
        sign(u);
    OPENSSL_thread_stop_ex(u->libctx);
    pthread_barrier_wait(&worked);
    pthread_barrier_wait(&unloaded);
    return NULL;
}

static void check_fork(const user *u)
{
    signature theirs;
    int ends[2], status = 1;

    REQUIRE(pipe(ends) == 0);
    const pid_t child = fork();
    const signature own = sign(u);
    if (child == 0)
        _exit(write(ends[1], &own, sizeof own) != sizeof own);
    close(ends[1]);
    REQUIRE(read(ends[0], &theirs, sizeof theirs) == sizeof theirs &&
            waitpid(child, &status, 0) == child && status == 0);
    REQUIRE(memcmp(own.bytes, theirs.bytes, 32) != 0);
    close(ends[0]);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    pthread_barrier_init(&worked, NULL, 3);
    pthread_barrier_init(&unloaded, NULL, 3);
    for (int round = 0; round < 3; round++) {
        user first = start(argv[1]), second = start(argv[1]);
        pthread_t threads[2];

        check_fork(&first);
        stop(&first);
        for (int i = 0; i < 2; i++)
            REQUIRE(pthread_create(&threads[i], NULL, work, &second) == 0);
        pthread_barrier_wait(&worked);
        stop(&second);
        pthread_barrier_wait(&unloaded);
        for (int i = 0; i < 2; i++)
            pthread_join(threads[i], NULL);
    }
    return 0;
}
