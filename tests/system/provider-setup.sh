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
exits 1 grep -E 'default_properties|activate' first.cnf on.cnf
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
refuses on.cnf 'cannot apply'
prints 'absent\.so'
exits 1 "$CONFIGURE" absent.so
exits 1 "$CONFIGURE" "$MODULE" absent.cnf

scenario "a damaged file that loses its base is refused"
base ''
"$CONFIGURE" --base "$BASE" | sed '1s/$/\x00/' >on.cnf # OpenSSL joins the next line to the comment
exits 1 "$CHECK" on.cnf
prints 'Run ecjet-config again'

scenario "what a base gains later takes effect, and the check sees it"
gain() { printf 'openssl_conf = start\n[start]\n%b\n' "$1" >growing.cnf; }
gain ''
"$CONFIGURE" --base growing.cnf >on.cnf
gain 'alg_section = a\n[a]\ndefault_properties = fips=yes'
refuses on.cnf 'fips=yes'
exits 1 env OPENSSL_CONF=on.cnf openssl genpkey -algorithm EC -pkeyopt group:P-256
gain 'alg_section = a\n[a]\ndefault_properties = ?provider=default'
refuses on.cnf 'already chooses a provider'
gain 'providers = p\n[p]\nlegacy = yes\n[yes]\nactivate = 1'
refuses on.cnf 'default provider too'
gain 'providers = p\n[p]\nlegacy = yes\ndefault = yes\n[yes]\nactivate = 1'
exits 0 "$CHECK" on.cnf
exits 0 env OPENSSL_CONF=on.cnf openssl dgst -md4 empty.cnf
: >growing.cnf
"$CONFIGURE" --base growing.cnf >on.cnf
gain 'alg_section = a\n[a]\ndefault_properties = fips=yes'
refuses on.cnf 'fips=yes'

# accepts TEXT: that base gives a file with which ecjet is in use.
accepts() {
    printf '%b\n' "$1" >odd.cnf
    "$CONFIGURE" --base odd.cnf >on.cnf || fail "it refused: $1"
    exits 0 "$CHECK" on.cnf
}

scenario "any name that OpenSSL takes will do"
accepts 'openssl_conf = a\n[a]\nalg_section = evp-settings\n[evp-settings]\ndefault_properties = ?x=y'
accepts 'openssl_conf = a\n[a]\nproviders = p\n[p]\n1.default = yes\n[yes]\nactivate = 1'
accepts 'openssl_conf = my.first-section\n[my.first-section]'
accepts 'openssl_conf = "two words"\n[two words]'
accepts '.pragma dollarid:on\nopenssl_conf = a\x24b\n[a\x24b]'
accepts 'openssl_conf = a\r\n[a]\r'

scenario "nothing is printed for a base that does not load, or for another module"
while IFS='|' read -r text reason; do
    printf '%b\n' "$text" >odd.cnf
    exits 1 "$CONFIGURE" --base odd.cnf
    prints "$reason"
    never_prints 'Made by'
done <<'END'
[unclosed|not a readable OpenSSL configuration
\xef\xbb\xbfopenssl_conf = a\n[a]|byte order mark
openssl_conf = absent|does not have the section
openssl_conf = a\n[a]\nproviders = absent|cannot apply
openssl_conf = a\n[a]\nnonsense = a|cannot apply
openssl_conf = a\n[a]\nalg_section = b\n[b]\ndefault_properties = ,,=|cannot apply
END
for other in /bin/ls "$STOCK/lib/ossl-modules/legacy.so" "$BUILD/lib/libecjet.so"; do
    exits 1 "$CONFIGURE" "$other"
    prints 'is not the ecjet provider'
    never_prints 'Made by'
done

scenario "the module defaults to the one beside the tools, and both tell their version"
exits 0 "$CONFIGURE"
prints '^path = /.*/lib/ossl-modules/ecjet\.so$'
for tool in "$CONFIGURE" "$CHECK"; do
    exits 0 "$tool" --version
    prints "^${tool##*/} [0-9]+\.[0-9]+\.[0-9]+$"
    exits 2 "$tool" --nonsense
done

scenario "the lines also work at the end of the base itself"
base ''
for original in "$BASE" empty.cnf; do
    "$CONFIGURE" --base "$original" | grep -v '^\.include' | cat "$original" - >whole.cnf
    exits 0 "$CHECK" whole.cnf
done

scenario "the module exports its two entry points alone, and links with no libcrypto"
exits 0 nm -D --defined-only --format=just-symbols "$MODULE"
[[ $output == $'OPENSSL_init\nOSSL_provider_init' ]] || fail "it exports others"
exits 0 readelf -d "$MODULE"
never_prints 'libcrypto'
