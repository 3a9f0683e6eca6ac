#!/usr/bin/env bash
# libecjet's interface to linkers and compilers.
source "$(dirname "$0")/harness.sh"

HEADER=$ROOT/include/ecjet/ecjet.h

scenario "the shared library exports the header's functions and nothing else, under a version"
grep -oE '\becjet_[a-z_]+\(' "$HEADER" | sed 's/(/@@ECJET_1/' | sort >declared
nm -D --defined-only "$BUILD/lib/libecjet.so" | awk '$2 != "A" { print $3 }' | sort >exported
(($(wc -l <declared) > 15)) || fail "too few functions were read from the header"
exits 0 diff declared exported
exits 0 readelf -dlW "$BUILD/lib/libecjet.so"
prints 'SONAME.*\[libecjet\.so\.1\]'
prints 'GNU_STACK.* RW +0x'
never_prints 'TEXTREL|NEEDED.*lib(crypto|ssl)'

scenario "it never allocates, and the static library claims no name outside ecjet_"
exits 0 nm -D --undefined-only "$BUILD/lib/libecjet.so"
never_prints 'alloc|mmap'
nm --defined-only --extern-only "$BUILD/lib/libecjet.a" | awk 'NF == 3 { print $3 }' >names
exits 0 grep -x ecjet_sign names
exits 1 grep -v ^ecjet_ names

scenario "the example builds as C99 and as C++, with either library"
STRICT=(-Wall -Wextra -Wpedantic -Werror -I"$ROOT/include" "$ROOT/examples/sign_and_verify.c" -x none)
exits 0 cc -std=c99 "${STRICT[@]}" "$BUILD/lib/libecjet.a" -o static
exits 0 c++ -std=c++11 -x c++ "${STRICT[@]}" -L"$BUILD/lib" -lecjet "-Wl,-rpath,$BUILD/lib" -o shared
for program in ./static ./shared "$BUILD/bin/sign-and-verify"; do
    exits 0 "$program"
    prints '^A [0-9]+-byte signature on prime256v1 is valid\.$'
    prints 'does not match'
done
