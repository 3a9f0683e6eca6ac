#!/usr/bin/env bash
# OpenSSL's own evp_test runs its data for EC, X25519 and Ed25519 through the provider.
source "$(dirname "$0")/provider-harness.sh"

check_vectors() {
    local tree=${PREFIX%/*}/trees/stock data
    if [[ $PREFIX == /usr ]]; then
        echo "It is skipped: the system's OpenSSL comes without its tests"
        return
    fi
    exits 0 flock "${PREFIX%/*}/locks/stock" make -C "$tree" -j "$JOBS" test/evp_test
    for data in "$tree"/test/recipes/30-test_evp_data/evppkey_{ecc,ecdh,ecdsa*,ecx*,kas,mismatch}.txt; do
        scenario "${data##*/}"
        exits 0 "${ON[@]}" "$tree/test/evp_test" -config "$SCRATCH/on.cnf" "$data"
        prints 'Completed [1-9][0-9]* tests with 0 errors'
    done
    traced X25519 derive
    traced ED25519 sign verify
    did_everything prime256v1
}

each_openssl check_vectors
