# shellcheck shell=bash disable=SC2034
# What the provider's system tests share. They run unmodified programs on unpatched OpenSSL, and
# read the provider's trace to see who did the work.
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

PROVIDER_PREFIX=${ECJET_PROVIDER_PREFIX:-$BUILD}
MODULE=$PROVIDER_PREFIX/lib/ossl-modules/ecjet.so
TRACE=$SCRATCH/trace
PEERS=$ROOT/tests/system/peers
chmod a+x "$SCRATCH" # for nginx's workers

# add_ecjet FILE [BASE]: writes a configuration with the provider and its trace on.
add_ecjet() {
    "$PROVIDER_PREFIX/bin/ecjet-config" "$MODULE" "${@:2}" >"$1"
    trace_to "$TRACE" "$1"
}

# Sets up for the OpenSSL in prefix $1, or the system's for /usr.
use_openssl() {
    local base=()
    PREFIX=$1
    OPENSSL=$PREFIX/bin/openssl
    VERSION=$("$OPENSSL" version | cut -d ' ' -f 2)
    LIBRARY_PATH=
    [[ $PREFIX == /usr ]] || LIBRARY_PATH=$PREFIX/lib base=("$PREFIX/ssl/openssl.cnf")
    add_ecjet "$SCRATCH/on.cnf" "${base[@]}"
    ON=(env "LD_LIBRARY_PATH=$LIBRARY_PATH" "OPENSSL_CONF=$SCRATCH/on.cnf")
    OFF=(env "LD_LIBRARY_PATH=$LIBRARY_PATH")
    forget_trace
    echo "OpenSSL $VERSION"
}

# each_openssl FUNCTION: runs it for the system's OpenSSL and stock, and at full depth every series.
each_openssl() {
    local prefixes=(/usr "$STOCK") series prefix
    for series in 3.6 4.0; do
        if [[ ${ECJET_TEST_DEPTH:-} == full ]]; then
            ECJET_OPENSSL_SERIES=$series "$ROOT/scripts/build-openssl.sh" stock
            prefixes+=("$ROOT/build/series-$series/stock")
        else
            echo "OpenSSL $series is skipped: it is built only in ./run test --full"
        fi
    done
    [[ -z ${ECJET_TEST_PREFIXES:-} ]] || IFS=: read -ra prefixes <<<"$ECJET_TEST_PREFIXES"
    for prefix in "${prefixes[@]}"; do
        use_openssl "$prefix"
        "$1"
    done
}

is_at_least() { [[ $(printf '%s\n' "$1" "$VERSION" | sort -V | head -n 1) == "$1" ]]; }

# These run the openssl program with the provider and without, and require success.
on() { exits 0 "${ON[@]}" "$OPENSSL" "$@"; }
off() { exits 0 "$OPENSSL" "$@"; }

# compile OUTPUT ARGUMENT...: builds C for the OpenSSL in use.
compile() {
    exits 0 cc -Wall -Wextra -Werror -D_GNU_SOURCE -DOPENSSL_SUPPRESS_DEPRECATED= \
        -I"$PREFIX/include" -o "$@" -L"$PREFIX/lib" -Wl,--as-needed -lssl -lcrypto
}

# unchanged COMMAND...: it succeeds, and prints the same with the provider as without.
unchanged() {
    local without
    exits 0 "${OFF[@]}" "$@"
    without=$output
    exits 0 "${ON[@]}" "$@"
    [[ $output == "$without" ]] && return
    output=$(diff <(echo "$without") <(echo "$output")) || fail "ecjet changes the output of '$*'"
}

forget_trace() { : >"$TRACE" && chmod a+w "$TRACE"; }

# traced CURVE OPERATION...: ecjet did each of these since the trace was last forgotten.
traced() {
    local operation
    output=$(<"$TRACE")
    for operation in "${@:2}"; do prints "^[0-9]+ $operation $1$"; done
}

did() {
    traced "$@"
    forget_trace
}

# did_everything CURVE...: ecjet did all that these curves' keys can do.
did_everything() {
    local curve
    for curve; do
        traced "$curve" generate
        [[ $curve == X25519 ]] || traced "$curve" sign verify
        [[ $curve == ED25519 ]] || traced "$curve" derive
    done
    forget_trace
}

did_nothing() {
    output=$(<"$TRACE")
    never_prints .
}
