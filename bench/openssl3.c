#include "openssl3.h"

#include "support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

openssl3_calls openssl;

static void bind_symbol(void *slot, const char *symbol)
{
    void *address = dlsym(RTLD_DEFAULT, symbol);
    if (address == NULL)
        quit(EXIT_FAILED, "calls needs OpenSSL 3.0 or later, and a library lacks %s", symbol);
    memcpy(slot, &address, sizeof address);
}

static void load_libssl(void)
{
    static const char name[] = "/libcrypto";
    Dl_info origin;
    char *path = NULL;
    require(dladdr(dlsym(RTLD_DEFAULT, "EVP_PKEY_dup"), &origin) != 0, "find libcrypto's file");

    const char *file = strrchr(origin.dli_fname, '/');
    require(file != NULL && strncmp(file, name, strlen(name)) == 0 &&
                asprintf(&path, "%.*s/libssl%s", (int)(file - origin.dli_fname), origin.dli_fname,
                         file + strlen(name)) > 0,
            "name the libssl that goes with libcrypto");
    if (dlopen(path, RTLD_NOW | RTLD_GLOBAL) == NULL)
        quit(EXIT_FAILED, "cannot load %s", dlerror());
    free(path);
}

#define BIND_CALL(result, name, ...) bind_symbol(&openssl.name, #name);

void openssl3_load(void)
{
    OPENSSL3_CALLS(BIND_CALL)
    load_libssl();
    LIBSSL_CALLS(BIND_CALL)
}
