#!/usr/bin/env bash
# Link-time optimisation could inline a function into a caller whose frame no stack wipe covers. So
# ecjet's objects must stay out of it, however OpenSSL is configured.
source "$(dirname "$0")/harness.sh"

OURS=crypto/ec/ecjet/fields/libcrypto-shlib-ecjet_fields_divide.o
THEIRS=crypto/ec/libcrypto-shlib-ec_lib.o

unpack_openssl tree
exits 0 "$ROOT/run" patch tree
cd tree || exit
exits 0 perl Configure CC=gcc no-tests -flto

scenario "every command that compiles a file of ecjet's turns it off last"
# shellcheck disable=SC2016 # awk reads the dollars
exits 0 awk '/^[^\t]/ { target = $1 } /^\t\$\(CC\)/ && target ~ /^crypto\/ec\/ecjet\/.*\.o:$/' Makefile
(($(wc -l <<<"$output") > 100)) || fail "too few commands were found"
exits 1 grep -v 'CPPFLAGS) -fno-lto ' <<<"$output"

scenario "ecjet's objects hold machine code, while OpenSSL's own are still left to the linker"
exits 0 make -j "$JOBS" build_generated
exits 0 make -j "$JOBS" "$OURS" "$THEIRS"
exits 0 readelf -SW "$THEIRS"
prints '\.gnu\.lto_'
exits 0 readelf -SW "$OURS"
never_prints '\.gnu\.lto_'
