#!/usr/bin/env bash
# Turning the provider on keeps the base configuration in force, and the health check says why not.
source "$(dirname "$0")/provider-harness.sh"

CHECK=$BUILD/bin/ecjet-check
CONFIGURE=$ROOT/tools/ecjet-config.pl

scenario "build/ecjet.cnf and ./run with reach the provider, and the command keeps its status"
exits 0 env "OPENSSL_CONF=$BUILD/ecjet.cnf" "$CHECK"
prints '^ecjet [0-9.]+ is in use .*back end'
exits 0 "$ROOT/run" with openssl list -providers
prints 'name: ecjet'
# shellcheck disable=SC2016 # for the inner shell
exits 7 env BUILD=mine "$ROOT/run" with "$ROOT/run" with sh -c 'echo "$BUILD $PWD"; exit 7'
prints "^mine $SCRATCH$"
exits 2 "$ROOT/run" with

scenario "the back end follows OPENSSL_ia32cap"
exits 0 env OPENSSL_ia32cap='~0x200000000:~0x80020' "$CHECK" "$BUILD/ecjet.cnf"
prints ': mul on prime curves, portable on binary curves'

# base SETTINGS-OF-THE-ALGORITHM-SECTION: a configuration with other names, a policy and includes.
base() {
    mkdir -p 'base folder/more'
    cat >'base folder/base.cnf' <<END
openssl_conf = start # a comment
.include "$SCRATCH/base folder/more"
[ start ]
providers = loaded
alg_section = algorithms
ssl_conf = tls
[tls]
system_default = policy
[policy]
CipherString = ECDHE-ECDSA-AES128-GCM-SHA256
END
    printf '[loaded]\ndefault = yes\nbase = yes\n[yes]\nactivate = 1\n[algorithms]\n%s\n' "$1" \
        >'base folder/more/part.cnf'
    "$CONFIGURE" "$MODULE" 'base folder/base.cnf' >on.cnf
}

scenario "a base's providers, properties and TLS policy stay in force"
base 'default_properties = "?fips=yes"'
exits 0 "$CHECK" on.cnf
exits 0 env OPENSSL_CONF=on.cnf openssl list -providers
prints 'Base Provider'
exits 0 env OPENSSL_CONF='base folder/base.cnf' "$ROOT/run" with openssl ciphers -s -tls1_2
prints '^ECDHE-ECDSA-AES128-GCM-SHA256$'
: >empty.cnf
"$CONFIGURE" "$MODULE" empty.cnf >on.cnf
exits 0 "$CHECK" on.cnf

# refuses FILE REASON
refuses() {
    exits 1 "$CHECK" "$1"
    prints "^ecjet is not in use with $1: .*$2"
}

scenario "a base that asks for FIPS keeps asking"
for setting in 'default_properties = fips=yes' 'fips_mode = yes'; do
    base "$setting"
    refuses on.cnf 'fips=yes'
    exits 1 env OPENSSL_CONF=on.cnf openssl genpkey -algorithm EC -pkeyopt group:P-256
    exits 1 env OPENSSL_CONF='base folder/base.cnf' "$ROOT/run" with true
done

scenario "each way of not reaching the provider is named"
base 'default_properties = ?provider=default' 2>warning
exits 0 grep 'already prefers a provider' warning
refuses on.cnf "EC comes from the provider 'default'"
refuses absent.cnf 'cannot read'
refuses empty.cnf 'does not activate the provider'
"$CONFIGURE" "$MODULE" empty.cnf >good.cnf
sed 's/ecjet\.so/absent.so/' good.cnf >on.cnf
refuses on.cnf 'failed to load|cannot read or apply'
prints 'absent\.so'
sed '/^default_properties/s/ecjet/default/' good.cnf >on.cnf
refuses on.cnf 'needs \?provider=ecjet'
sed '/^default = /d' good.cnf >on.cnf
refuses on.cnf 'default provider too'
exits 1 "$CONFIGURE" absent.so
exits 1 "$CONFIGURE" "$MODULE" absent.cnf

scenario "the module exports its entry point alone, and needs nothing past OpenSSL 3.0"
exits 0 nm -D --defined-only "$MODULE"
[[ $output == *' T OSSL_provider_init' && $output != *$'\n'* ]] || fail "it exports more"
exits 0 nm -D --undefined-only "$MODULE"
never_prints 'OPENSSL_(3\.[1-9]|[4-9])'
