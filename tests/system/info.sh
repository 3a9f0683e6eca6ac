#!/usr/bin/env bash
# ./run info tells the builds apart, and shows the back end that OPENSSL_ia32cap leaves available.
source "$(dirname "$0")/harness.sh"

# backend_under MASK: prints P-256's line.
backend_under() {
    exits 0 env ${1:+"OPENSSL_ia32cap=$1"} "$ROOT/run" info "$PATCHED"
    output=$(grep ^prime256v1: <<<"$output") || fail "no line names P-256"
}

scenario "the patched build has ecjet, and stock has none"
exits 0 "$ROOT/run" info "$PATCHED"
prints "^OpenSSL $OPENSSL_SERIES\."
prints 'ecjet [0-9]+\.[0-9]+'
exits 1 "$ROOT/run" info "$STOCK"
prints 'does not have ecjet'

scenario "a folder without OpenSSL is an error of another kind"
exits 2 "$ROOT/run" info "$SCRATCH"
prints 'neither bin/openssl nor apps/openssl'

[[ $(uname -m) == x86_64 ]] || skip "the remaining checks are for x86-64"

scenario "masking ADX or BMI2 selects the plain MUL back end"
for mask in ':~0x80000' ':~0x100' ':~0x80120'; do
    backend_under "$mask"
    prints '\bmul\b'
    never_prints 'mulx'
done

scenario "unmasked, the back end follows the processor"
backend_under ''
if ! grep -qw adx /proc/cpuinfo || ! grep -qw bmi2 /proc/cpuinfo; then
    prints '\bmul\b'
elif grep -qw avx2 /proc/cpuinfo; then
    if grep -qw avx512ifma /proc/cpuinfo; then
        prints '^prime256v1: ifma$'
        scenario "masking IFMA selects the AVX2 back end"
        backend_under ':~0x200000'
    fi
    prints '^prime256v1: avx2$'
    scenario "masking AVX2 selects the scalar MULX back end"
    backend_under ':~0x20'
    prints 'mulx'
else
    prints 'mulx'
fi

scenario "each prime curve is listed, and so are the generic path and 25519"
exits 0 env OPENSSL_ia32cap=':~0x80000' "$ROOT/run" info "$PATCHED"
for curve in prime192v1 secp{224,384,521}r1 secp256k1 SM2 brainpoolP{256,384,512}{r,t}1; do
    prints "^$curve: mul$"
done
prints '^other prime curves: generic, mul$'
exits 0 env OPENSSL_ia32cap=':~0x80020' "$ROOT/run" info "$PATCHED"
prints '^X25519 and Ed25519: mul$'

scenario "each binary curve is listed, with the back end that the mask leaves"
exits 0 env OPENSSL_ia32cap='~0x200000000:~0' "$ROOT/run" info "$PATCHED"
for curve in sect{163,233,239,283,409,571}k1 sect163r2 sect{233,283,409,571}r1; do
    prints "^$curve: portable$"
done
prints '^other binary curves: generic, portable$'
if grep -qw pclmulqdq /proc/cpuinfo; then
    exits 0 env OPENSSL_ia32cap=':~0x40000000000' "$ROOT/run" info "$PATCHED"
    prints '^sect233k1: pclmul$'
fi
if grep -qw vpclmulqdq /proc/cpuinfo && grep -qw avx2 /proc/cpuinfo; then
    exits 0 "$ROOT/run" info "$PATCHED"
    prints '^sect233k1: vpclmul$'
    ! grep -qw avx512vl /proc/cpuinfo || prints '^sect571r1: avx512$'
    exits 0 env OPENSSL_ia32cap=':~0x10000' "$ROOT/run" info "$PATCHED"
    prints '^sect571r1: vpclmul$'
fi
