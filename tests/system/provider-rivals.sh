#!/usr/bin/env bash
# Work that a program sends to another provider, an EC_KEY_METHOD or an ENGINE gets there.
source "$(dirname "$0")/provider-harness.sh"

check_providers() {
    local when name how query
    compile rival "$PEERS"/{rival,mock_token,evp_calls}.c
    for when in late early; do
        scenario "a provider that is loaded $when is chosen as it is without ecjet"
        # OpenSSL may order providers by name: these come before, between and after its and ours.
        for name in acme dongle vault; do
            for how in call default; do
                for query in "provider=$name" "?provider=$name" 'provider!=default' '?mock.token=yes'; do
                    unchanged ./rival "$when" "$name" "$how" "$query"
                    prints '^generated key: held by token'
                    prints '^generated key: signed by token'
                    prints '^generated X25519 key: held by token'
                    prints '^generated Ed25519 key: signed by token'
                    prints '^changed key: accepts the old signer 0, the new 1'
                    never_prints 'old signer 1|the new 0'
                done
            done
            unchanged ./rival "$when" "$name" call ''
        done
        if [[ $when == late ]]; then did_everything prime256v1 X25519 ED25519; else did_nothing; fi
    done
}

check_methods() {
    local route
    compile key_methods "$PEERS"/{key_methods,evp_calls}.c
    for route in default per-key engine; do
        if [[ $route == engine ]] && is_at_least 4.0; then
            echo "The default ENGINE is skipped: OpenSSL $VERSION has no engines"
            continue
        fi
        scenario "an EC_KEY_METHOD ($route) gets the calls that it gets without ecjet"
        unchanged ./key_methods "$route"
        prints '^generated: works, keygen 1, sign 2, verify 1, compute_key 1'
        prints '^earlier: works, keygen 0, sign 0, verify 0, compute_key 0'
        if is_at_least 4.0; then did_nothing; else did prime256v1 generate sign verify derive; fi
    done
}

check_rivals() {
    check_providers
    check_methods
}

each_openssl check_rivals
