#!/usr/bin/env bash
# The small build of P-256 alone keeps its limits, and agrees with OpenSSL.
source "$(dirname "$0")/harness.sh"

# code_and_data PROGRAM
code_and_data() { size "$1" | awk 'END { print $1 + $2 }'; }

scenario "an unknown curve is refused"
exits 1 cmake -S "$ROOT" -B refused -G Ninja -DECJET_CURVES='P-256;P-255'
prints "unknown curve 'P-255'"

scenario "it adds at most 96 KiB to a static program, and uses no heap and at most 8 KiB of stack"
exits 0 cmake -S "$ROOT" -B small -G Ninja -DECJET_SMALL=ON -DECJET_CURVES=P-256 -DECJET_WERROR=ON
exits 0 cmake --build small -j "$JOBS"
PROGRAM=(cc -O2 -static -I"$ROOT/include" "$ROOT/tests/system/peers/small.c")
exits 0 "${PROGRAM[@]}" -DWITHOUT_ECJET -o without
exits 0 "${PROGRAM[@]}" small/libecjet.a -o with
added=$(($(code_and_data with) - $(code_and_data without)))
exits 0 ./with
echo "It adds $added bytes, and takes $output of stack"
((added <= 96 << 10 && output <= 8 << 10)) || fail "a limit is exceeded"
exits 0 nm -D --undefined-only small/libecjet.so
never_prints 'alloc|mmap'

scenario "its provider serves P-256 on both back ends, and leaves the other curves to OpenSSL"
small/bin/ecjet-config small/lib/ossl-modules/ecjet.so >on.cnf
trace_to trace on.cnf
for mask in ':~0' ':~0x80000'; do
    for curve in P-256 P-384; do
        on=(env "OPENSSL_ia32cap=~0$mask" OPENSSL_CONF=on.cnf openssl)
        exits 0 "${on[@]}" req -x509 -newkey ec -pkeyopt "group:$curve" -noenc -subj /CN=small \
            -keyout own.key -out own.pem
        exits 0 openssl pkey -in own.key -check -pubout -out own.pub
        exits 0 openssl verify -check_ss_sig -CAfile own.pem own.pem
        exits 0 "${on[@]}" verify -check_ss_sig -CAfile own.pem own.pem
        derive=(pkeyutl -derive -inkey own.key -peerkey own.pub)
        exits 0 "${on[@]}" "${derive[@]}" -out ours
        exits 0 openssl "${derive[@]}" -out theirs
        exits 0 cmp ours theirs
    done
done
output=$(<trace)
for operation in generate sign verify derive; do prints "$operation prime256v1"; done
never_prints secp384r1
