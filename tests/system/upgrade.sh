#!/usr/bin/env bash
# A tree that the released ecjet patched becomes today's under ./run patch, with nothing left over.
source "$(dirname "$0")/harness.sh"

FOLDER=crypto/ec/ecjet

unpack_release released

# build_part TREE LAYER: compiles that layer of ecjet, and a file of OpenSSL's that includes from it.
build_part() {
    local objects
    exits 0 env -C "$1" perl Configure -O0 no-shared no-tests
    exits 0 make -C "$1" -j "$JOBS" build_generated
    exits 0 make -C "$1" depend
    mapfile -t objects < <(grep -oE "^$FOLDER/$2/[^ ]+\.o" "$1/Makefile" | sort -u)
    ((${#objects[@]} > 5)) || fail "the Makefile has too few objects in $FOLDER/$2"
    exits 0 make -C "$1" -j "$JOBS" "${objects[@]}" crypto/ec/libcrypto-lib-ec_lib.o
    exits 0 make -C "$1" depend
}

unpack_openssl expected
cp -a expected tree
exits 0 "$ROOT/run" patch expected

scenario "the released ecjet gives another tree than today's"
exits 0 released/run patch tree
exits 1 diff -rq expected tree
cp -a tree built

scenario "after an upgrade, that tree equals a freshly patched one"
exits 0 "$ROOT/run" patch tree
exits 0 diff -r expected tree

scenario "a built tree loses the objects of the sources that are gone, and builds again"
build_part built openssl
exits 0 "$ROOT/run" patch built
exits 0 diff -r "expected/$FOLDER" "built/$FOLDER"
build_part built method
