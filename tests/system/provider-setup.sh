#!/usr/bin/env bash
# Turning the provider on keeps the base configuration in force, and the health check says why not.
source "$(dirname "$0")/provider-harness.sh"

CHECK=$BUILD/bin/ecjet-check
CONFIGURE=$BUILD/bin/ecjet-config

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

# base PROPERTIES [PROVIDER]: a configuration with other names, a policy, and includes that only
# OpenSSL's own reader follows.
BASE='base folder/base.cnf'
base() {
    mkdir -p 'base folder/more'
    printf 'here = "%s"\n.include %s/more\n' "$SCRATCH/base folder" "\$here" >"$BASE"
    cat >'base folder/more/part.cnf' <<END
openssl_conf = start # a comment
[ start ]
providers = loaded
alg_section = algorithms
ssl_conf = tls
[tls]
system_default = policy
[policy]
CipherString = ECDHE-ECDSA-AES128-GCM-SHA256
[loaded]
${2:-default} = yes
base = yes
[yes]
activate = 1
[algorithms]
$1
END
}

scenario "a base's providers, properties and TLS policy stay in force"
base 'default_properties = "?colour=blue"'
"$CONFIGURE" "$MODULE" "$BASE" >first.cnf
"$CONFIGURE" "$MODULE" first.cnf >on.cnf
exits 0 grep -F '::default_properties},?provider=ecjet' first.cnf
exits 0 env OPENSSL_CONF=on.cnf openssl ciphers -s -tls1_2
prints '^ECDHE-ECDSA-AES128-GCM-SHA256$'
exits 0 "$CHECK" on.cnf
exits 0 env OPENSSL_CONF=on.cnf openssl list -providers
prints 'Base Provider'
exits 0 env "OPENSSL_CONF=$BASE" "$ROOT/run" with openssl ciphers -s -tls1_2
prints '^ECDHE-ECDSA-AES128-GCM-SHA256$'
: >empty.cnf
"$CONFIGURE" "$MODULE" empty.cnf >on.cnf
exits 0 "$CHECK" on.cnf

# refuses FILE REASON
refuses() {
    exits 1 "$CHECK" "$1"
    prints "^ecjet is not in use with $1: .*$2"
}

scenario "a base whose policy rules ecjet out is refused"
while IFS='|' read -r properties provider reason; do
    base "$properties" "$provider"
    exits 1 env "OPENSSL_CONF=$BASE" "$ROOT/run" with true
    prints "$reason"
done <<'END'
default_properties = fips=yes||set up for FIPS
default_properties = ?fips=yes||set up for FIPS
default_properties = fips||set up for FIPS
fips_mode = yes||set up for FIPS
|fips|set up for FIPS
|legacy|leaves out the default provider
default_properties = ?provider=default||already chooses a provider
END

scenario "a base that turns FIPS off is taken, and 3.0 activates a provider whatever the value"
for properties in 'fips=no' '-fips' '?fips = no'; do
    base "default_properties = $properties"
    exits 0 env "OPENSSL_CONF=$BASE" "$ROOT/run" with true
done
base $'[loaded]\nfips = no\n[no]\nactivate = 0'
if [[ $(openssl version) == 'OpenSSL 3.0.'* ]]; then status=1; else status=0; fi
exits "$status" "$CONFIGURE" "$MODULE" "$BASE"

scenario "each way of not reaching the provider is named"
refuses absent.cnf 'cannot read'
refuses empty.cnf 'does not activate the provider'
"$CONFIGURE" "$MODULE" empty.cnf >good.cnf
sed 's/ecjet\.so/absent.so/' good.cnf >on.cnf
refuses on.cnf 'failed to load|cannot apply'
prints 'absent\.so'
sed '/^default_properties/s/ecjet/default/' good.cnf >on.cnf
refuses on.cnf 'needs \?provider=ecjet'
sed '/^default = /d' good.cnf >on.cnf
refuses on.cnf 'default provider too'
exits 1 env OPENSSL_CONF=on.cnf openssl genpkey -algorithm EC -pkeyopt group:P-256
sed '/^default_properties/s/$/,fips=yes/' good.cnf >on.cnf
refuses on.cnf 'fips=yes'
exits 1 env OPENSSL_CONF=on.cnf openssl genpkey -algorithm EC -pkeyopt group:P-256
exits 1 "$CONFIGURE" absent.so
exits 1 "$CONFIGURE" "$MODULE" absent.cnf

scenario "the module exports its entry point alone, and needs nothing past OpenSSL 3.0"
exits 0 nm -D --defined-only "$MODULE"
[[ $output == *' T OSSL_provider_init' && $output != *$'\n'* ]] || fail "it exports more"
exits 0 nm -D --undefined-only "$MODULE"
never_prints 'OPENSSL_(3\.[1-9]|[4-9])'
