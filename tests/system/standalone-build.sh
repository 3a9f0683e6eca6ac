#!/usr/bin/env bash
# standalone-build.sh default|clang|CONFIGURE-OPTION
# A freshly patched tree builds with nothing but its own Configure and make, from another folder.
source "$(dirname "$0")/harness.sh"

variant=$1 options=("$1") targets=(apps/openssl) curves=(prime256v1 secp384r1 prime239v1 sect283k1)
case $variant in
default) options=() ;;
clang) options=(CC=clang) ;;
no-ec2m) unset 'curves[-1]' ;;
enable-fips) targets+=(providers/fips.so) ;;
esac
built() { exits 0 env LD_LIBRARY_PATH=. apps/openssl "$@"; }

[[ ${ECJET_TEST_DEPTH:-} == full ]] || skip "a whole OpenSSL build runs only in ./run test --full"

scenario "the patched tree does not refer to this checkout"
unpack_openssl source
exits 0 "$ROOT/run" patch source
exits 1 grep -rlF "$ROOT/" source/crypto/ec
exits 0 find source/crypto/ec -type l
never_prints .

scenario "it configures and builds, with no warning about ecjet"
mkdir objects
cd objects
exits 0 perl ../source/Configure "${options[@]}"
exits 0 make -j "$JOBS" build_generated
exits 0 make -s -j "$JOBS" "${targets[@]}"
never_prints 'ecjet.*warning|warning.*ecjet'

if [[ $variant == no-asm ]]; then
    scenario "the result keeps OpenSSL's own methods"
    exits 1 "$ROOT/run" info .
else
    scenario "the result has ecjet"
    exits 0 "$ROOT/run" info .
    prints '^prime256v1:'
    if [[ $variant == no-ec2m ]]; then never_prints '^sect'; else prints '^sect283k1:'; fi
fi

scenario "it and stock accept each other's signatures"
for curve in "${curves[@]}"; do
    built ecparam -name "$curve" -genkey -out key.pem
    built dgst -sign key.pem -out signature Makefile
    exits 0 "$STOCK/bin/openssl" dgst -prverify key.pem -signature signature Makefile
    exits 0 "$STOCK/bin/openssl" dgst -sign key.pem -out signature Makefile
    built dgst -prverify key.pem -signature signature Makefile
done

if [[ $variant == enable-fips ]]; then
    scenario "the FIPS module has nothing of ecjet, and passes its self-tests"
    exits 0 nm providers/fips.so
    prints ' ossl_ecdsa_simple_sign_sig$'
    never_prints ecjet
    built fipsinstall -module providers/fips.so -out fipsmodule.cnf
    prints 'INSTALL PASSED'
fi
