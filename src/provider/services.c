/* Randomness and tracing. */
#include "provider/provider.h"

#include <openssl/rand.h>

#include "services/entropy.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/*
 * The kernel comes first. The child context's generator keeps state for each thread, which a
 * program that frees its own context has no way to release.
 */
bool ecjet_provider_draw(ecjet_provider *provider, uint8_t *bytes, size_t size)
{
    return ecjet_draw_from_system(bytes, size) ||
           RAND_priv_bytes_ex(provider->libctx, bytes, size, 0) > 0;
}

bool ecjet_provider_blind(ecjet_provider *provider, const ecjet_curve *curve,
                          ecjet_element *storage, const ecjet_element **factor)
{
    uint8_t bytes[sizeof *storage];
    const bool drawn = ecjet_provider_draw(provider, bytes, ecjet_blind_size(curve));

    *factor = drawn ? ecjet_blinding_for(storage, curve, bytes) : NULL;
    ecjet_wipe(bytes, sizeof bytes);
    return drawn;
}

/* The file is opened each time, because a daemon may close descriptors that it does not know. */
void ecjet_trace(const ecjet_provider *provider, const char *operation, const ecjet_curve *curve)
{
    if (provider->trace_path == NULL)
        return;
    const int saved_errno = errno;
    const int file =
        open(provider->trace_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);

    if (file >= 0) {
        dprintf(file, "%ld %s %s\n", (long)getpid(), operation, curve->name);
        close(file);
    }
    errno = saved_errno;
}
