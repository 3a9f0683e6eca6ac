# shellcheck shell=bash disable=SC2034
# What the system tests share. Each runs in a scratch folder, and stops at its first failure.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

STOCK=${ECJET_STOCK_PREFIX:-$BUILD/stock}
PATCHED=${ECJET_OPENSSL_PREFIX:-$BUILD/openssl}
PATCHED_TREE=${ECJET_OPENSSL_TREE:-$BUILD/trees/openssl}
unset OPENSSL_CONF OPENSSL_ia32cap ECJET_KEY_TABLE_MEMORY

SCRATCH=$(mktemp -d)
clean_up() {
    jobs -pr | xargs -r kill 2>/dev/null || true
    rm -rf "$SCRATCH"
}
trap clean_up EXIT
cd "$SCRATCH" || exit

output=

scenario() { echo "- $*"; }

fail() {
    printf 'FAILED: %s\nThe last output was:\n%s\n' "$*" "$output"
    exit 1
}

skip() {
    echo "Skipped: $*"
    exit 77
}

# exits STATUS COMMAND...: runs COMMAND, and leaves both of its streams in $output.
exits() {
    local status=0
    output=$("${@:2}" 2>&1) || status=$?
    ((status == $1)) || fail "'${*:2}' exited with $status, not $1"
}

# These match extended regular expressions against the lines of $output.
prints() { grep -qE -e "$1" <<<"$output" || fail "no line matches: $1"; }
never_prints() { ! grep -qE -e "$1" <<<"$output" || fail "a line matches: $1"; }

# unpack_openssl DIR: makes DIR an untouched OpenSSL source tree.
unpack_openssl() {
    local source
    source=$("$ROOT/scripts/fetch-openssl.sh")
    mkdir "$1"
    if [[ -d $source ]]; then
        cp -R "$source/." "$1"
    else
        tar -C "$1" --no-same-owner --strip-components=1 -xf "$source"
    fi
}

# unpack_release DIR: makes DIR the released ecjet's source, or skips the test.
unpack_release() {
    local release=c2aa182
    git -C "$ROOT" cat-file -e "$release^{commit}" 2>/dev/null ||
        skip "the released commit $release is not at hand, as in a source tarball or a shallow clone"
    mkdir "$1"
    git -C "$ROOT" archive "$release" | tar -C "$1" -xf -
}

# stand_in NAME SCRIPT: makes a command in the folder tools.
stand_in() { printf '#!/usr/bin/env bash\n%s\n' "$2" >"tools/$1" && chmod +x "tools/$1"; }

# await COMMAND...: waits up to 20 seconds for it to succeed.
await() {
    local tries
    for ((tries = 0; tries < 400; tries++)); do
        if "$@"; then return; fi
        sleep 0.05
    done
    fail "gave up waiting for: $*"
}

# trace_to FILE CONFIGURATION
trace_to() { printf '[ecjet_provider]\ntrace = %s\n' "$1" >>"$2"; }
