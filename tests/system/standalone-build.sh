#!/usr/bin/env bash
# A freshly patched tree builds with nothing but its own Configure and make, from another folder.
source "$(dirname "$0")/harness.sh"

[[ ${ECJET_TEST_DEPTH:-} == full ]] || skip "a whole OpenSSL build runs only in ./run test --full"

scenario "the patched tree does not refer to this checkout"
unpack_openssl source
exits 0 "$ROOT/run" patch source
exits 1 grep -rlF "$ROOT/" source/crypto/ec
exits 0 find source/crypto/ec -type l
never_prints .

scenario "it configures and builds"
mkdir objects
cd objects
exits 0 perl ../source/Configure
exits 0 make -j "$JOBS" build_generated
exits 0 make -j "$JOBS" apps/openssl

scenario "the result has ecjet, and stock accepts its signature"
exits 0 "$ROOT/run" info .
prints '^prime256v1:'
exits 0 "$STOCK/bin/openssl" ecparam -name prime256v1 -genkey -out key.pem
exits 0 env LD_LIBRARY_PATH=. apps/openssl dgst -sign key.pem -out signature Makefile
exits 0 "$STOCK/bin/openssl" dgst -prverify key.pem -signature signature Makefile
