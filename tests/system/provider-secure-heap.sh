#!/usr/bin/env bash
# A key takes at most twice stock's secure heap, and running out of it leaves an error.
source "$(dirname "$0")/provider-harness.sh"

CURVES=(prime256v1 secp384r1 secp521r1 secp256k1 sect163k1 sect283r1 secp160r1 X25519 ED25519)

check_secure_heap() {
    local curve origin stock ours
    compile secure_heap "$PEERS"/{secure_heap,evp_calls}.c

    scenario "a key is in the secure heap if stock's is, and takes at most twice stock's bytes"
    exits 0 "${OFF[@]}" ./secure_heap usage "${CURVES[@]}"
    echo "$output" >without
    exits 0 "${ON[@]}" ./secure_heap usage "${CURVES[@]}"
    output=$(cut -d ' ' -f 3 <<<"$output" | paste -d ' ' without -)
    while read -r curve origin stock ours; do
        ((ours <= 2 * stock && (ours > 0 || stock == 0))) ||
            fail "a key on $curve, $origin, takes $ours bytes, and stock's $stock"
    done <<<"$output"
    did_everything secp521r1 X25519 ED25519

    for curve in prime256v1 X25519 ED25519; do
        scenario "a full heap gives an error on $curve, and keys work again once there is room"
        exits 0 "${ON[@]}" ./secure_heap exhaustion $curve
        never_prints ' [1-9][0-9]* silent'
        never_prints '^(generated|imported|decoded): 0 failures' # a duplicate may share its secret
        did_everything $curve
    done
}

each_openssl check_secure_heap
