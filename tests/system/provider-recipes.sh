#!/usr/bin/env bash
# OpenSSL's own EC, EVP, X.509, CMS and TLS recipes pass on stock's tree with the provider on.
source "$(dirname "$0")/provider-harness.sh"

[[ ${ECJET_TEST_DEPTH:-} == full ]] || skip "these take minutes, and run only in ./run test --full"

TREE=${STOCK%/*}/trees/stock
PROGRAMS=(cmsapitest ecdsatest ectest endecode_test evp_extra_test evp_extra_test2 evp_libctx_test
    evp_pkey_provided_test evp_test fips_version_test ossl_store_test pkcs12_api_test
    pkcs12_format_test pkcs7_test ssl_handshake_rtt_test ssl_test sslapitest v3ext
    x509_check_cert_pkey_test x509_test)
# default-for-evptest.cnf is left as it is: it asks for fips=yes, which ecjet never serves.
CONFIGURATIONS=(apps/openssl.cnf test/default.cnf test/default-and-legacy.cnf)

# Each recipe, and what the trace must show that ecjet did in it. Where that is nothing, the recipe
# only reads, writes or checks keys. test_hpke and test_evp_pkey_dhkem are left out, since their
# library contexts read no configuration. So do those of ssl_new's second round.
RECIPES='
ec
ecparam
pkey
pkey_check
evp_libctx
x509_check_cert_pkey
pkcs12
genec              generate
encoder_decoder    generate
evp_pkey_provided  generate
ecdsa              sign verify
pkeyutl            sign verify
dgst               sign verify
evp                generate sign verify derive
evp_extra          generate sign verify
store              generate sign verify
x509               sign verify
req                sign verify
verify             verify
cms                generate verify derive
cmsapi             derive
ssl_new            generate sign verify derive
sslapi             generate sign verify derive
'

# The recipes choose their configurations themselves, from the tree. So they run in a mirror of it,
# made of links, in which those files have ecjet's lines.
mirror_tree() {
    local folder file
    mkdir -p mirror/{apps,test/recipes,test-runs}
    for folder in . apps test test/recipes; do
        for file in "$TREE/$folder"/*; do
            [[ -e mirror/$folder/${file##*/} ]] || ln -s "$file" "mirror/$folder"
        done
    done
    for file in "${CONFIGURATIONS[@]}"; do
        rm "mirror/$file"
        OPENSSL_MODULES=$TREE/providers add_ecjet "mirror/$file" "$TREE/$file"
    done
    # This variable moves the openssl program to a library context that reads no configuration.
    sed -i '/^.ENV{OPENSSL_TEST_LIBCTX} = /d' mirror/test/recipes/80-test_cms.t
}

# The provider needs a static libcrypto to export its functions, so such programs are linked again.
export_libcrypto() {
    local inputs
    read -ra inputs < <(sed -n "\\|^test/$1:|,/[^\\]$/p" "$TREE/Makefile" | tr -d '\\\n' | cut -d : -f 2)
    [[ ${inputs[-1]} == libcrypto.a ]] || return 0
    rm "mirror/test/$1"
    exits 0 env -C "$TREE" cc -rdynamic -o "$SCRATCH/mirror/test/$1" \
        -Wl,--whole-archive libcrypto.a -Wl,--no-whole-archive "${inputs[@]}" -ldl -pthread
}

use_openssl "$STOCK"
lock stock

scenario "the recipes' programs build"
exits 0 make -C "$TREE" -j "$JOBS" build_modules_nodep util/{wrap.pl,shlib_wrap.sh} "${PROGRAMS[@]/#/test/}"
mirror_tree
for program in "${PROGRAMS[@]}"; do export_libcrypto "$program"; done

scenario "the mirror's own configuration leads to ecjet"
exits 0 env OPENSSL_CONF=mirror/apps/openssl.cnf "$OPENSSL" genpkey -algorithm EC -pkeyopt group:P-256
did prime256v1 generate

while read -ra words; do
    ((${#words[@]} > 0)) || continue
    scenario "test_${words[0]}"
    exits 0 env -C mirror SRCTOP=. BLDTOP=. perl test/run_tests.pl "test_${words[0]}" </dev/null
    prints "-test_${words[0]}\.t \.+ ok"
    did '[a-zA-Z0-9]+' "${words[@]:1}"
done <<<"$RECIPES"
