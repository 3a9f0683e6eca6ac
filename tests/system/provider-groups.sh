#!/usr/bin/env bash
# The provider leaves OpenSSL's lists of TLS groups as they were, with each group once.
source "$(dirname "$0")/provider-harness.sh"

check_groups() {
    local options
    if ! is_at_least 3.5; then
        echo "It is skipped: OpenSSL $VERSION cannot list groups"
        return
    fi
    for options in -tls-groups -all-tls-groups '-tls1_2 -all-tls-groups' '-tls1_3 -all-tls-groups'; do
        scenario "list $options"
        # shellcheck disable=SC2086 # several words
        unchanged "$OPENSSL" list $options
        prints '(^|:)secp256r1(:|$)'
        output=$(tr : '\n' <<<"$output" | sort | uniq -d)
        never_prints .
    done
    on genpkey -algorithm EC -pkeyopt group:P-256
    did prime256v1 generate
}

each_openssl check_groups
