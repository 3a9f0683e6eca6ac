#!/usr/bin/env bash
# Patched and stock OpenSSL complete TLS handshakes with each other on loopback, in either role.
source "$(dirname "$0")/harness.sh"

# Each row: a curve, used for the key exchange and every certificate; the signature type that the
# peers must report; the protocol versions. X25519 and its hybrid go with Ed25519 certificates.
CURVES=(
    "X25519 ed25519 1.2 1.3"
    "X25519MLKEM768 ed25519 1.3"
    "prime256v1 ecdsa_secp256r1_sha256 1.2 1.3"
    "secp384r1 ecdsa_secp384r1_sha384 1.3"
    "secp384r1 ecdsa_secp256r1_sha256 1.2"
    "secp521r1 ecdsa_secp521r1_sha512 1.3"
    "brainpoolP256r1 ecdsa_brainpoolP256r1tls13_sha256 1.3"
    "brainpoolP384r1 ecdsa_secp256r1_sha256 1.2"
    "sect283k1 ecdsa_secp256r1_sha256 1.2"
    "sect233r1 ecdsa_secp256r1_sha256 1.2"
)

declare -A OPENSSL=([stock]=$STOCK/bin/openssl [patched]=$PATCHED/bin/openssl)

# Each build makes its own CA and certificate, so each verifies what the other signed.
make_certificates() {
    local build key=(ec -pkeyopt "ec_paramgen_curve:$curve")
    [[ $signature != ed25519 ]] || key=(ED25519)
    local new=(req -x509 -newkey "${key[@]}" -noenc -days 2)
    for build in stock patched; do
        exits 0 "${OPENSSL[$build]}" "${new[@]}" -subj "/CN=$build CA" \
            -keyout "$build-ca.key" -out "$build-ca.pem"
        exits 0 "${OPENSSL[$build]}" "${new[@]}" -subj "/CN=$build" -CA "$build-ca.pem" \
            -CAkey "$build-ca.key" -addext basicConstraints=CA:FALSE \
            -keyout "$build.key" -out "$build-good.pem"
        exits 0 "${OPENSSL[$build]}" x509 -badsig -in "$build-good.pem" -out "$build-bad.pem"
    done
}

# connect SERVER-CERTIFICATE CLIENT-CERTIFICATE, each "good" or "bad"; the second may be "none".
# The client sends one line, which the server returns reversed. Leaves server.log and client.log.
connect() {
    local common=("-tls${version/./_}" -groups "$group" -verify_return_error -no-CApath -no-CAstore)
    local asks=() offers=() address pid
    if [[ $2 != none ]]; then
        asks=(-Verify 1)
        offers=(-cert "$client-$2.pem" -key "$client.key")
    fi

    : >server.log
    timeout 30 "${OPENSSL[$server]}" s_server -accept 127.0.0.1:0 -naccept 1 -rev "${common[@]}" \
        -cert "$server-$1.pem" -key "$server.key" -CAfile "$client-ca.pem" "${asks[@]}" \
        </dev/null &>server.log &
    pid=$!
    await grep -q '^ACCEPT 127\.0\.0\.1:[0-9]' server.log
    address=$(sed -n 's/^ACCEPT //p' server.log)

    printf 'ecjet\nCLOSE\n' | timeout 30 "${OPENSSL[$client]}" s_client -connect "$address" -brief \
        -ign_eof "${common[@]}" -CAfile "$server-ca.pem" "${offers[@]}" &>client.log || true
    wait "$pid" || fail "the server did not finish"
}

# authenticated LOG PEER
authenticated() {
    output=$(<"$1")
    prints "^Protocol version: TLSv$version$"
    prints "^Peer certificate: CN ?= ?$2$"
    prints "^Signature type: $signature$"
    prints '^Verification: OK$'
}

exchanged_data() {
    authenticated client.log "$server"
    prints "(Temp Key|group): (ECDH, )?$curve(tls13)?(,|$)"
    prints '^tejce$'
}

# refused LOG: the peer that wrote LOG refused a certificate for its signature.
refused() {
    output=$(<"$1")
    prints 'certificate signature failure'
    output=$(<client.log)
    never_prints tejce
}

check_pair() {
    scenario "$curve, TLS $version, $server server, $client client"
    local group=$curve
    [[ $curve$version != brainpool*1.3 ]] || group=${curve}tls13
    connect good none
    exchanged_data
    connect good good
    exchanged_data
    authenticated server.log "$client"
    connect bad none
    refused client.log
    connect good bad
    refused server.log
}

exits 0 "$ROOT/run" info "$PATCHED"
exits 1 "$ROOT/run" info "$STOCK"
for row in "${CURVES[@]}"; do
    read -r curve signature versions <<<"$row"
    make_certificates
    for version in $versions; do
        server=patched client=stock check_pair
        server=stock client=patched check_pair
    done
done
