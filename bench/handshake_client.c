/*
 * The load of ./run handshake. Makes full TLS handshakes with a server on loopback, one at a time,
 * and checks each. Prints the negotiated group, the number of timed handshakes, and the processor
 * time that the server's process took for each, in nanoseconds.
 */
#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <openssl/err.h>
#include <openssl/ssl.h>

#define NAME "ecjet-handshake-client"
#define USAGE NAME " PORT SERVER-PID COUNT MS 1.2|1.3 GROUP|default CA-FILE [CERTIFICATE-AND-KEY]"

/* How long one handshake may run past the time limit. */
enum { GRACE_SECONDS = 10 };

typedef struct {
    SSL_CTX *context;
    struct sockaddr_in address;
    int version;
    /* With default groups this starts empty, and the first handshake fills it in. */
    char group[64];
    /* The response's body: nginx's verdict on the client's certificate. */
    const char *verdict;
} client;

static _Noreturn __attribute__((format(printf, 1, 2))) void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs(NAME ": ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    ERR_print_errors_fp(stderr);
    exit(1);
}

static void give_up(int signal_number)
{
    static const char message[] = NAME ": the server stopped answering\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written, (void)signal_number;
    _exit(1);
}

static long parse_number(const char *what, const char *text, long limit)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != '\0' || value < 1 || value > limit)
        fail("%s must be a whole number from 1 to %ld, not '%s'", what, limit, text);
    return value;
}

static int parse_version(const char *text)
{
    if (strcmp(text, "1.2") == 0)
        return TLS1_2_VERSION;
    if (strcmp(text, "1.3") == 0)
        return TLS1_3_VERSION;
    fail("the TLS version must be 1.2 or 1.3, not '%s'", text);
}

/* An empty `group` keeps OpenSSL's default list. `identity` may be NULL. */
static SSL_CTX *new_context(int version, const char *group, const char *ca, const char *identity)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    /* Security level 1 admits the curves below 224 bits. */
    if (context == NULL || !SSL_CTX_set_min_proto_version(context, version) ||
        !SSL_CTX_set_max_proto_version(context, version) ||
        !SSL_CTX_set_cipher_list(context, "ECDHE-ECDSA-AES128-GCM-SHA256:@SECLEVEL=1") ||
        !SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256"))
        fail("cannot set up TLS");
    if (*group != '\0' && !SSL_CTX_set1_groups_list(context, group))
        fail("unknown group '%s'", group);
    if (!SSL_CTX_load_verify_file(context, ca))
        fail("cannot load the CA from %s", ca);
    if (identity != NULL && (!SSL_CTX_use_certificate_chain_file(context, identity) ||
                             !SSL_CTX_use_PrivateKey_file(context, identity, SSL_FILETYPE_PEM)))
        fail("cannot load a certificate and its key from %s", identity);
    /* Otherwise the CA's certificate would be sent too, and the server would have to parse it. */
    SSL_CTX_set_mode(context, SSL_MODE_NO_AUTO_CHAIN);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    return context;
}

static int connect_to_server(const client *c)
{
    int on = 1, descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (descriptor < 0 || setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        connect(descriptor, (const struct sockaddr *)&c->address, sizeof c->address) != 0)
        fail("cannot connect to port %d: %s", ntohs(c->address.sin_port), strerror(errno));
    return descriptor;
}

static void check_handshake(client *c, SSL *ssl)
{
    const char *group = SSL_group_to_name(ssl, (int)SSL_get_negotiated_group(ssl));
    if (SSL_version(ssl) != c->version)
        fail("the protocol is %s", SSL_get_version(ssl));
    if (SSL_session_reused(ssl))
        fail("a session was resumed");
    if (SSL_get0_peer_certificate(ssl) == NULL || SSL_get_verify_result(ssl) != X509_V_OK)
        fail("the server's certificate was not verified");
    if (group == NULL)
        fail("no group was negotiated");
    if (*c->group == '\0')
        snprintf(c->group, sizeof c->group, "%s", group);
    if (strcmp(group, c->group) != 0)
        fail("the group is %s, not %s", group, c->group);
}

/* Reads up to the server's close, so that its work on one connection ends before the next. */
static void check_response(const client *c, SSL *ssl)
{
    static const char request[] = "GET / HTTP/1.0\r\n\r\n", status[] = "HTTP/1.1 200 ";
    char response[2048];
    int length = 0, got;

    if (SSL_write(ssl, request, sizeof request - 1) <= 0)
        fail("cannot send the request");
    while ((got = SSL_read(ssl, response + length, (int)sizeof response - 1 - length)) > 0)
        length += got;
    response[length] = '\0';
    if (SSL_get_error(ssl, got) != SSL_ERROR_ZERO_RETURN)
        fail("the response did not end cleanly");

    const char *body = strstr(response, "\r\n\r\n");
    if (body == NULL || strncmp(response, status, sizeof status - 1) != 0)
        fail("the response is '%.*s'", (int)strcspn(response, "\r\n"), response);
    if (strcmp(body + 4, c->verdict) != 0)
        fail("the verdict on the client's certificate is '%s', not '%s'", body + 4, c->verdict);
    if (SSL_SESSION_has_ticket(SSL_get0_session(ssl)))
        fail("the server issued a session ticket");
}

static void visit(client *c)
{
    int descriptor = connect_to_server(c);
    SSL *ssl = SSL_new(c->context);
    if (ssl == NULL || !SSL_set_fd(ssl, descriptor) || SSL_connect(ssl) != 1)
        fail("the handshake failed");
    check_handshake(c, ssl);
    check_response(c, ssl);
    SSL_free(ssl);
    close(descriptor);
}

static double nanoseconds(clockid_t clock)
{
    struct timespec time;
    if (clock_gettime(clock, &time) != 0)
        fail("cannot read a clock: %s", strerror(errno));
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

/* Another process's clock is exact only while it sleeps, so the server gets time to go idle. */
static double server_nanoseconds(clockid_t clock)
{
    usleep(2000);
    return nanoseconds(clock);
}

int main(int argc, char **argv)
{
    if (argc != 8 && argc != 9)
        fail("usage: " USAGE);
    uint16_t port = (uint16_t)parse_number("PORT", argv[1], 65535);
    pid_t server = (pid_t)parse_number("SERVER-PID", argv[2], 1 << 22);
    long count = parse_number("COUNT", argv[3], 10000);
    long milliseconds = parse_number("MS", argv[4], 10000);
    const char *identity = argv[8];

    client c = {.version = parse_version(argv[5]), .verdict = identity ? "SUCCESS" : "NONE"};
    c.address = (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (strcmp(argv[6], "default") != 0)
        snprintf(c.group, sizeof c.group, "%s", argv[6]);
    c.context = new_context(c.version, c.group, argv[7], identity);

    clockid_t server_clock;
    if (clock_getcpuclockid(server, &server_clock) != 0)
        fail("process %d has no processor clock", server);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGALRM, give_up);
    alarm((unsigned)(milliseconds / 1000 + GRACE_SECONDS));

    visit(&c); /* untimed: the server has been idle, and this process is new */
    double before = server_nanoseconds(server_clock);
    double deadline = nanoseconds(CLOCK_MONOTONIC) + 1e6 * (double)milliseconds;
    long done = 0;
    do
        visit(&c);
    while (++done < count && nanoseconds(CLOCK_MONOTONIC) < deadline);
    double used = server_nanoseconds(server_clock) - before;
    if (used <= 0)
        fail("process %d did no work, so it is not the server", server);

    printf("%s %ld %.0f\n", c.group, done, used / (double)done);
    SSL_CTX_free(c.context);
    return 0;
}
