#!/usr/bin/env bash
# A handshake on P-521 fits an ASYNC job's 32 KiB of stack, with the frame of a signal on top.
source "$(dirname "$0")/harness.sh"

JOB_STACK=$((32 << 10))
# The rest is left for a program's callbacks and signal handlers.
LIMIT=$((24 << 10))

# fits PREFIX [VARIABLE=VALUE...]
fits() {
    exits 0 env "LD_LIBRARY_PATH=$1/lib" "${@:2}" ./async_handshake identity.pem
    echo "A job took $output bytes"
    ((output <= LIMIT)) || fail "that is more than $LIMIT"
}

exits 0 cc -Wall -Wextra -Werror -I"$STOCK/include" "$ROOT/tests/system/peers/async_handshake.c" \
    -L"$STOCK/lib" -lssl -lcrypto -o async_handshake
exits 0 "$STOCK/bin/openssl" req -x509 -newkey ec -pkeyopt group:P-521 -noenc -subj /CN=async \
    -keyout key.pem -out certificate.pem
cat key.pem certificate.pem >identity.pem

scenario "a planted overrun is seen"
exits 0 env "LD_LIBRARY_PATH=$STOCK/lib" ./async_handshake identity.pem overrun
((output > JOB_STACK)) || fail "it went unnoticed"

scenario "stock fits"
fits "$STOCK"

scenario "the patch fits"
fits "$PATCHED"

scenario "the provider fits"
cp "$BUILD/ecjet.cnf" on.cnf
trace_to "$SCRATCH/trace" on.cnf
fits "$STOCK" "OPENSSL_CONF=$SCRATCH/on.cnf"
output=$(<trace)
for operation in generate sign verify derive; do prints "$operation secp521r1"; done
