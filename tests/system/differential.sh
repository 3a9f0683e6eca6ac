#!/usr/bin/env bash
# differential.sh provider|patch
# Seeded random sequences of EVP calls give the same results and errors with ecjet as without.
source "$(dirname "$0")/provider-harness.sh"

FRONT_END=$1
EC_CURVE='[a-zS][a-zA-Z0-9]+'
FIRST=$((${ECJET_TEST_SEED:-0} * 10000))
[[ ${ECJET_TEST_DEPTH:-} == full ]] && COUNT=2100 || COUNT=90

# agree COUNT [ORIGIN]: runs the sequences under OFF and under ON.
agree() {
    local run=(./differential "$FRONT_END" "$FIRST" "$@")
    if ! "${OFF[@]}" "${run[@]}" >without; then
        output=$(grep -B 12 -m 1 'ended with' without)
        fail "'${run[*]}' does not finish on stock"
    fi
    "${ON[@]}" "${run[@]}" >with 2>&1 || true
    output=$(diff -U 8 -F '^step' without with | head -n 60) ||
        fail "'${run[*]}' differs; 'step S.N' is step N of sequence S"
    [[ $(grep -c '^sequence' with) == "$1" ]] || fail "some sequences did not run"
}

check_provider() {
    local origin
    compile differential "$ROOT"/tests/differential/*.c

    scenario "$COUNT sequences agree"
    agree "$COUNT"
    traced "$EC_CURVE" generate sign verify verify-with-table derive
    traced ED25519 generate sign verify verify-with-table
    traced X25519 generate derive

    for origin in generate import decode store; do
        scenario "ecjet does the work for keys from: $origin"
        forget_trace
        agree 24 "$origin"
        traced "$EC_CURVE" sign verify derive
        traced ED25519 sign verify
        traced X25519 derive
    done
    scenario "ecjet does the work for keys from certificates"
    forget_trace
    agree 12 certificate
    traced "$EC_CURVE" verify
    traced ED25519 verify
}

check_patch() {
    use_openssl "$STOCK"
    ON=(env "LD_LIBRARY_PATH=$PATCHED/lib")
    compile differential "$ROOT"/tests/differential/*.c

    scenario "the program runs on a library that has ecjet"
    exits 0 "$ROOT/run" info "$PATCHED"
    exits 0 "${ON[@]}" ldd ./differential
    prints "=> $PATCHED/lib/libcrypto"

    scenario "$COUNT sequences agree"
    agree "$COUNT"
}

if [[ $FRONT_END == patch ]]; then check_patch; else each_openssl check_provider; fi
