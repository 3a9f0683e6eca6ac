#!/usr/bin/env bash
# A program that has seeded OpenSSL and then loses getrandom goes on with ecjet, as on stock.
source "$(dirname "$0")/provider-harness.sh"

CURVES=(prime256v1 secp384r1 secp521r1 secp256k1 brainpoolP256r1 sect233k1 sect283r1 X25519 ED25519)
ulimit -c 0

# each_loss FUNCTION: runs the program on stock, and then calls FUNCTION with its command.
each_loss() {
    local penalty keys status
    compile sandbox "$PEERS"/{sandbox,evp_calls}.c -pthread
    for penalty in errno kill; do
        for keys in used unused; do
            scenario "on the penalty $penalty, with EC keys $keys before"
            status=0
            output=$("${OFF[@]}" ./sandbox $penalty $keys "${CURVES[@]}" 2>&1) || status=$?
            ((status != 77)) || skip "this kernel takes no seccomp filter"
            ((status == 0)) || fail "stock exits with $status"
            "$1" ./sandbox $penalty $keys "${CURVES[@]}"
        done
    done
}

on_provider() {
    exits 0 "${ON[@]}" "$@"
    did_everything "${CURVES[@]}"
}

on_patch() { exits 0 env "LD_LIBRARY_PATH=$PATCHED/lib" "$@"; }

check_provider() { each_loss on_provider; }

each_openssl check_provider
echo "The patch, against:"
use_openssl "$STOCK"
each_loss on_patch
