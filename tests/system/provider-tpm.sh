#!/usr/bin/env bash
# However the tpm2 provider is chosen, it does with ecjet what it does without. The TPM is swtpm.
source "$(dirname "$0")/provider-harness.sh"

OPENSSL_MODULES=$(/usr/bin/openssl info -modulesdir)
export OPENSSL_MODULES TPM2OPENSSL_TCTI=swtpm:path=$SCRATCH/tpm TSS2_LOG=all+none
command -v swtpm >/dev/null || skip "swtpm is not installed"
[[ -f $OPENSSL_MODULES/tpm2.so ]] || skip "tpm2-openssl is not installed"

# base PROPERTIES PROVIDER...: writes base.cnf, and on.cnf on top of it.
base() {
    local provider
    {
        printf 'openssl_conf = init\n[init]\nproviders = providers\nalg_section = algorithms\n'
        printf '[algorithms]\n%s\n[active]\nactivate = 1\n[providers]\n' "${1:+default_properties = $1}"
        for provider in "${@:2}"; do echo "$provider = active"; done
    } >base.cnf
    add_ecjet on.cnf "$SCRATCH/base.cnf"
}

# observe CONFIGURATION OPTION...: prints what some commands achieve.
observe() {
    local run=(env "OPENSSL_CONF=$1" "$OPENSSL") options=("${@:2}") key
    rm -f new.key
    "${run[@]}" genpkey "${options[@]}" -algorithm EC -pkeyopt group:P-256 -out new.key 2>/dev/null
    echo "generating gives: $(head -n 1 new.key 2>/dev/null)"
    for key in tpm software; do
        "${run[@]}" pkeyutl "${options[@]}" -sign -inkey $key.key -rawin -digest sha256 -in message \
            -out signature 2>/dev/null &&
            "$OPENSSL" dgst -sha256 -verify $key.pub -signature signature message >/dev/null
        echo "signing with the $key key: $?"
        "${run[@]}" req "${options[@]}" -config /dev/null -new -subj /CN=test -key $key.key \
            -out request 2>/dev/null && "$OPENSSL" req -in request -noout -verify 2>&1
        echo "a request with the $key key: $?"
    done
    "${run[@]}" genpkey "${options[@]}" -algorithm X25519 &>/dev/null
    echo "X25519, which only the default provider has: $?"
}

# generates_in_tpm OPTION...: new keys are the TPM's, and ecjet makes no difference to the rest.
generates_in_tpm() {
    local without with
    without=$(observe base.cnf "$@" || true)
    with=$(observe on.cnf "$@" || true)
    output=$(diff <(echo "$without") <(echo "$with")) || fail "ecjet changes the outcome"
    output=$(grep -v ' generate X25519$' "$TRACE") || true # which the TPM does not have
    never_prints .
    output=$with
    prints '^generating gives: -----BEGIN TSS2 PRIVATE KEY-----'
}

uses_tpm() {
    generates_in_tpm "$@"
    prints '^signing with the tpm key: 0'
}

check_tpm() {
    if is_at_least 4.0; then
        echo "It is skipped: the system's tpm2 module is linked with OpenSSL 3"
        return
    fi
    off genpkey -provider tpm2 -algorithm EC -pkeyopt group:P-256 -out tpm.key
    off pkey -provider tpm2 -provider base -in tpm.key -pubout -out tpm.pub

    scenario "chosen by order"
    base '' tpm2 default
    uses_tpm

    scenario "chosen by the default properties"
    base '?provider=tpm2' default tpm2
    uses_tpm

    scenario "chosen by -propquery"
    base '' default tpm2
    uses_tpm -propquery '?provider=tpm2'

    scenario "loaded at run time, alone and with other providers"
    base ''
    generates_in_tpm -provider tpm2 # alone, it cannot read files
    prints '^X25519.*: 1'
    uses_tpm -provider tpm2 -provider base
    uses_tpm -provider tpm2 -provider default
    uses_tpm -provider default -provider tpm2 -propquery '?provider=tpm2'

    scenario "under that same configuration, ecjet serves a program that loads no TPM"
    on genpkey -algorithm EC -pkeyopt group:P-256
    did prime256v1 generate
}

mkdir state
swtpm socket --tpm2 --tpmstate dir=state --flags not-need-init,startup-clear \
    --server "type=unixio,path=$SCRATCH/tpm" --ctrl "type=unixio,path=$SCRATCH/tpm.ctrl" &>swtpm.log &
await test -S tpm -a -S tpm.ctrl
echo 'a message' >message
exits 0 openssl genpkey -algorithm EC -pkeyopt group:P-256 -out software.key
exits 0 openssl pkey -in software.key -pubout -out software.pub
each_openssl check_tpm
