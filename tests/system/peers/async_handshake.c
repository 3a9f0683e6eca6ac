/*
 * async_handshake PEM [overrun]: shakes hands with itself on P-521 in SSL_MODE_ASYNC, under a fast
 * timer signal, and prints the most bytes of stack that a job took. PEM holds a key and its
 * self-signed certificate. `overrun` makes a callback take more than a job has.
 */
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (ERR_print_errors_fp(stderr), OPENSSL_die(#condition, __FILE__, __LINE__)))

enum {
    JOB_STACK = 32 << 10,
    MARGIN = 64 << 10,
    MAX_JOBS = 4,
    PAINT = 0xc3,
    /* Enough for the trusted key to build its table inside a job. */
    HANDSHAKES = 60,
};

/* OpenSSL gets the top of a painted row as a job's stack, so an overrun lands in the margin. */
static _Alignas(16) unsigned char rows[MAX_JOBS][MARGIN + JOB_STACK];
static size_t jobs;
static volatile sig_atomic_t signals_in_jobs;

static int is_in_rows(const void *address)
{
    return (uintptr_t)address - (uintptr_t)rows < sizeof rows;
}

static void *allocate(size_t size, const char *file, int line)
{
    (void)line;
    if (size != JOB_STACK || file == NULL || strstr(file, "async") == NULL)
        return malloc(size);
    return jobs < MAX_JOBS ? rows[jobs++] + MARGIN : NULL;
}

static void *resize(void *block, size_t size, const char *file, int line)
{
    (void)file;
    (void)line;
    return realloc(block, size);
}

static void release(void *block, const char *file, int line)
{
    (void)file;
    (void)line;
    if (!is_in_rows(block))
        free(block);
}

static size_t deepest_use(void)
{
    for (size_t offset = 0; offset < sizeof *rows; offset++)
        for (size_t job = 0; job < jobs; job++)
            if (rows[job][offset] != PAINT)
                return sizeof *rows - offset;
    return 0;
}

static void on_timer(int number)
{
    if (is_in_rows(&number))
        signals_in_jobs++;
}

static void set_timer(long microseconds)
{
    const struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_RESTART};
    const struct itimerval timer = {{0, microseconds}, {0, microseconds}};

    REQUIRE(sigaction(SIGALRM, &action, NULL) == 0 && setitimer(ITIMER_REAL, &timer, NULL) == 0);
}

static void overrun(const SSL *connection, int where, int value)
{
    unsigned char too_much[JOB_STACK];

    (void)connection;
    (void)where;
    (void)value;
    OPENSSL_cleanse(too_much, sizeof too_much);
}

/* Serves either side. Each presents the certificate, and checks its signature. */
static SSL_CTX *new_context(const char *pem)
{
    SSL_CTX *context = SSL_CTX_new(TLS_method());

    REQUIRE(context != NULL && SSL_CTX_set1_groups_list(context, "P-521") == 1 &&
            SSL_CTX_use_certificate_file(context, pem, SSL_FILETYPE_PEM) == 1 &&
            SSL_CTX_use_PrivateKey_file(context, pem, SSL_FILETYPE_PEM) == 1 &&
            SSL_CTX_load_verify_file(context, pem) == 1);
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_CHECK_SS_SIGNATURE);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    SSL_CTX_set_mode(context, SSL_MODE_ASYNC);
    return context;
}

static void shake_hands(SSL_CTX *context, int version)
{
    SSL *sides[2] = {SSL_new(context), SSL_new(context)};
    BIO *ends[2];

    REQUIRE(sides[0] != NULL && sides[1] != NULL && BIO_new_bio_pair(ends, 0, ends + 1, 0) == 1 &&
            SSL_set_max_proto_version(sides[0], version) == 1);
    SSL_set_connect_state(sides[0]);
    SSL_set_accept_state(sides[1]);
    for (size_t i = 0; i < 2; i++)
        SSL_set_bio(sides[i], ends[i], ends[i]);
    for (size_t turn = 0; !SSL_is_init_finished(sides[0]) || !SSL_is_init_finished(sides[1]);
         turn++) {
        SSL *side = sides[turn % 2];
        const int result = SSL_do_handshake(side);

        REQUIRE(turn < 20 && (result == 1 || SSL_get_error(side, result) == SSL_ERROR_WANT_READ));
    }
    for (size_t i = 0; i < 2; i++)
        SSL_free(sides[i]);
}

int main(int argc, char **argv)
{
    memset(rows, PAINT, sizeof rows);
    REQUIRE(argc > 1 && CRYPTO_set_mem_functions(allocate, resize, release) == 1);

    SSL_CTX *context = new_context(argv[1]);

    if (argc > 2)
        SSL_CTX_set_info_callback(context, overrun);
    set_timer(50);
    for (int i = 0; i < HANDSHAKES; i++)
        shake_hands(context, i % 2 == 0 ? TLS1_3_VERSION : TLS1_2_VERSION);
    set_timer(0);
    REQUIRE(signals_in_jobs >= HANDSHAKES);
    SSL_CTX_free(context);
    return printf("%zu\n", deepest_use()) < 0;
}
