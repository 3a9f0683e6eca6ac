#!/usr/bin/env bash
# An object that stock can free late can be freed as late with the provider on.
source "$(dirname "$0")/provider-harness.sh"

OBJECTS=(P-256:{generated-key,decoded-key,key-with-table,generator,signer,deriver,stream,SSL_CTX}
    X25519:{generated-key,decoded-key,generator,deriver} ED25519:{decoded-key,key-with-table,stream,SSL_CTX})
# The words of a moment name what comes first: "context" is a library context of the program's own.
MOMENTS=(atexit destructor cleanup unloading context-unloading context-freeing context-cleanup
    context-freeing-cleanup)
# Freed memory is overwritten, so that using it crashes instead of passing by luck.
POISON=(GLIBC_TUNABLES=glibc.malloc.tcache_count=0 MALLOC_PERTURB_=165)
ulimit -c 0

# survives_if_stock_does COMMAND...
survives_if_stock_does() {
    local status=0
    output=$("${OFF[@]}" "$@" 2>&1) || status=$?
    if ((status > 128)); then
        crashes_on_stock=$((crashes_on_stock + 1))
        return
    fi
    ((status == 0)) || fail "'$*' does not run on stock"
    exits 0 "${ON[@]}" "$@"
    prints '^released$'
    compared=$((compared + 1))
}

check_teardown() {
    local engines=(engine) moment object engine compared crashes_on_stock
    compile teardown "$PEERS"/{teardown,evp_calls}.c
    if is_at_least 4.0; then
        echo "The default ENGINE is skipped: OpenSSL $VERSION has no engines"
        engines=()
    fi
    for moment in "${MOMENTS[@]}"; do
        compared=0 crashes_on_stock=0
        for object in "${OBJECTS[@]}"; do
            for engine in '' "${engines[@]}"; do
                survives_if_stock_does ./teardown "$object" "$moment" ${engine:+"$engine"}
                survives_if_stock_does "${POISON[@]}" ./teardown "$object" "$moment" ${engine:+"$engine"}
            done
        done
        scenario "$moment: $compared cases hold; $crashes_on_stock are skipped, since stock crashes"
        ((compared == 0)) || did_everything prime256v1 X25519 ED25519
    done
}

each_openssl check_teardown
