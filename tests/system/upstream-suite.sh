#!/usr/bin/env bash
# OpenSSL's whole test suite passes on the patched tree.
source "$(dirname "$0")/harness.sh"

[[ ${ECJET_TEST_DEPTH:-} == full ]] || skip "OpenSSL's whole suite runs only in ./run test --full"
lock openssl
cd "$PATCHED_TREE"

scenario "every program builds, with ecjet"
exits 0 make -j "$JOBS" build_sw
exits 0 "$ROOT/run" info "$PATCHED_TREE"

scenario "every recipe passes, or says why it is skipped"
exits 0 make run_tests "HARNESS_JOBS=$JOBS"
prints '^Files=[0-9]{3}'
prints '^Result: PASS'
grep -E '\.t \.+ skipped|^Files=' <<<"$output"
