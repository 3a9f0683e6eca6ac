#!/usr/bin/env bash
# OpenSSL's commands with the provider on. The same OpenSSL without it checks what they make.
source "$(dirname "$0")/provider-harness.sh"

# alike ARGUMENT...: the command prints the same with the provider as without.
alike() {
    local expected
    off "$@"
    expected=$output
    on "$@"
    [[ $output == "$expected" ]] || fail "openssl $* should print: $expected"
}

check_keys() {
    on genpkey -algorithm EC -pkeyopt "group:$curve" -out own.key
    did "$curve" generate
    off genpkey -algorithm EC -pkeyopt "group:$curve" -out other.key
    off pkey -in own.key -check -pubout -out own.pub
    off pkey -in other.key -pubout -out other.pub
    off pkey -in own.key -out again.key
    exits 0 cmp own.key again.key
    alike pkey -in own.key -text -check
    alike pkey -in own.key -traditional -ec_conv_form compressed -ec_param_enc explicit
    alike ecparam -name "$curve" -param_enc explicit -no_seed
    alike ec -in own.key -text -pubout
    on genpkey -algorithm EC -pkeyopt "group:$curve" -outform DER -out own.der
    off pkey -inform DER -in own.der -check
}

check_signatures() {
    on dgst -sha384 -sign own.key -out signature message
    did "$curve" sign
    off dgst -sha384 -verify own.pub -signature signature message
    off dgst -sign other.key -out signature message
    on dgst -verify other.pub -signature signature message
    exits 1 "${ON[@]}" "$OPENSSL" dgst -verify own.pub -signature signature message
    did "$curve" verify
    on pkeyutl -sign -inkey own.key -in message -out signature
    off pkeyutl -verify -pubin -inkey own.pub -in message -sigfile signature
    did "$curve" sign
    if is_at_least 3.2; then
        alike dgst -hex -sha256 -sign own.key -sigopt nonce-type:1 message
        did "$curve" sign
    fi
    alike pkeyutl -derive -inkey own.key -peerkey other.pub -hexdump -pkeyopt ecdh_cofactor_mode:1
    did "$curve" derive
}

check_certificates() {
    on req -x509 -key own.key -subj /CN=authority -days 2 -out authority.pem
    did "$curve" sign
    on req -new -newkey ec -pkeyopt "ec_paramgen_curve:$curve" -noenc -subj /CN=leaf \
        -keyout leaf.key -out leaf.csr
    did "$curve" generate sign
    on x509 -req -in leaf.csr -CA authority.pem -CAkey own.key -days 2 -out leaf.pem
    did "$curve" verify sign
    off verify -check_ss_sig -CAfile authority.pem leaf.pem
    on verify -CAfile authority.pem leaf.pem
    did "$curve" verify
    alike x509 -in leaf.pem -text -pubkey

    on cms -sign -nodetach -in message -signer leaf.pem -inkey leaf.key -out signed
    did "$curve" sign
    alike cms -verify -in signed -CAfile authority.pem
    did "$curve" verify
    on cms -encrypt -aes128 -in message -out sealed leaf.pem
    did "$curve" derive
    alike cms -decrypt -in sealed -inkey leaf.key
    prints '^a message'
    did "$curve" derive

    on pkcs12 -export -in leaf.pem -inkey leaf.key -passout pass:secret -out leaf.p12
    alike pkcs12 -in leaf.p12 -passin pass:secret -noenc
    on dgst -sign leaf.p12 -passin pass:secret -out signature message
    did "$curve" sign
}

check_25519() {
    scenario "keys, signatures and certificates on Ed25519"
    forget_trace
    on req -x509 -newkey ED25519 -noenc -subj /CN=authority -keyout own.key -out authority.pem
    did ED25519 generate sign
    off verify -check_ss_sig -CAfile authority.pem authority.pem
    alike verify -check_ss_sig -CAfile authority.pem authority.pem
    did ED25519 verify
    alike pkey -in own.key -text -check
    alike pkeyutl -sign -rawin -inkey own.key -in message -hexdump
    did ED25519 sign

    scenario "keys and secrets on X25519"
    on genpkey -algorithm X25519 -out own.key
    off genpkey -algorithm X25519 -out other.key
    on pkey -in other.key -pubout -out other.pub
    alike pkey -in own.key -text -check
    alike pkeyutl -derive -inkey own.key -peerkey other.pub -hexdump
    did X25519 generate derive
}

check_commands() {
    for curve in prime256v1 secp384r1 sect283k1; do
        scenario "keys, signatures and certificates on $curve"
        check_keys
        check_signatures
        check_certificates
    done

    check_25519

    scenario "other curves and algorithms work without ecjet"
    for option in 'EC -pkeyopt group:secp160r1' SM2 ED448; do
        # shellcheck disable=SC2086 # several words
        on genpkey -algorithm $option -out own.key
        on req -x509 -key own.key -subj /CN=other -out authority.pem
        alike verify -check_ss_sig -CAfile authority.pem authority.pem
    done
    on genpkey -algorithm EC -pkeyopt group:SM2 -out own.key
    did_nothing

    scenario "speed and list"
    on speed -seconds 1 ecdsap521 ecdhp521
    did secp521r1 generate sign verify verify-with-table derive
    on list -providers -verbose
    prints '^ +name: ecjet$'
    prints '^ +build info: back end: [a-z0-9]+ on prime curves'
    if is_at_least 3.5; then alike list -tls-groups; fi

    scenario "threads, fork, several contexts and unloading"
    exits 0 cc -Wall -Wextra -Werror -I"$PREFIX/include" "$ROOT/tests/system/peers/lifecycle.c" \
        -L"$PREFIX/lib" -lcrypto -pthread -o lifecycle
    exits 0 env "LD_LIBRARY_PATH=$LIBRARY_PATH" ./lifecycle "$SCRATCH/on.cnf"
    did prime256v1 generate sign verify
}

echo 'a message' >message
each_openssl check_commands
