#!/usr/bin/env bash
# Keys behind libp11's engine work with ecjet as they do without. The token is SoftHSM's.
source "$(dirname "$0")/provider-harness.sh"

ENGINE=$(/usr/bin/openssl info -enginesdir)/pkcs11.so
SOFTHSM=/usr/lib/softhsm/libsofthsm2.so
KEY='pkcs11:token=test;object=key;type=private;pin-value=1234'
export SOFTHSM2_CONF=$SCRATCH/softhsm.conf
[[ -f $ENGINE ]] || skip "libp11's engine is not installed"
[[ -f $SOFTHSM ]] || skip "SoftHSM is not installed"

# base [SETTING]: writes base.cnf, with that setting for the engine, and on.cnf on top of it.
base() {
    cat >base.cnf <<END
openssl_conf = init
[init]
engines = engines
[engines]
pkcs11 = pkcs11
[pkcs11]
dynamic_path = $ENGINE
MODULE_PATH = $SOFTHSM
${1:-}
END
    add_ecjet on.cnf "$SCRATCH/base.cnf"
    OFF+=("OPENSSL_CONF=$SCRATCH/base.cnf")
}

# The private key is in the token alone, so what verifies under token.pub was signed there.
check_token_key() {
    local in_token=(-engine pkcs11 -keyform engine)
    unchanged "$OPENSSL" pkeyutl "${in_token[@]}" -sign -inkey "$KEY" -in digest -out signature
    off pkeyutl -verify -pubin -inkey token.pub -in digest -sigfile signature
    unchanged "$OPENSSL" dgst "${in_token[@]}" -sha256 -sign "$KEY" -out signature digest
    off dgst -sha256 -verify token.pub -signature signature digest
    unchanged "$OPENSSL" req "${in_token[@]}" -config /dev/null -x509 -subj /CN=test -key "$KEY" \
        -out certificate
    off verify -check_ss_sig -CAfile certificate certificate
    unchanged "$OPENSSL" x509 -in certificate -noout -pubkey
    [[ $output == "$(<token.pub)" ]] || fail "the certificate has another key"
    did_nothing
}

check_engine() {
    if is_at_least 4.0; then
        echo "It is skipped: OpenSSL $VERSION has no engines"
        return
    fi
    scenario "an engine that the command names"
    base 'init = 0'
    check_token_key

    scenario "an engine that the configuration makes the default"
    base 'default_algorithms = ALL'
    check_token_key

    scenario "the default engine, and not ecjet, gets the keys from files too"
    unchanged "$OPENSSL" dgst -sha256 -sign software.key -out signature digest
    unchanged "$OPENSSL" dgst -sha256 -prverify software.key -signature signature digest
    unchanged "$OPENSSL" pkeyutl -derive -inkey software.key -peerkey token.pub -hexdump
    did_nothing

    scenario "ecjet serves a program that loads no engine"
    use_openssl "$PREFIX" >/dev/null
    on dgst -sha256 -sign software.key -out signature digest
    did prime256v1 sign
}

mkdir tokens
printf 'directories.tokendir = %s/tokens\nlog.level = ERROR\n' "$SCRATCH" >"$SOFTHSM2_CONF"
printf '%032d' 1 >digest
for name in token software; do
    exits 0 openssl genpkey -algorithm EC -pkeyopt group:P-256 -out $name.key
done
exits 0 openssl pkey -in token.key -pubout -out token.pub
exits 0 softhsm2-util --module "$SOFTHSM" --init-token --free --label test --pin 1234 --so-pin 5678
exits 0 softhsm2-util --module "$SOFTHSM" --import token.key --token test --label key --id 01 --pin 1234
rm token.key
each_openssl check_engine
