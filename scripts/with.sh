#!/usr/bin/env bash
# ./run with COMMAND [ARGUMENT...]
# A configuration that OPENSSL_CONF already names stays in force too.
set -eo pipefail

# In a subshell, so that the scripts' variables cannot replace those that the command inherits.
prepare() (
    source "$(dirname "$0")/lib/common.sh"
    source "$ROOT/scripts/lib/project.sh"

    (($# > 0)) || usage_error "with needs a command, as in: ./run with openssl speed ecdsap256"
    build_provider
    if [[ -z ${OPENSSL_CONF:-} ]]; then
        file=$BUILD/ecjet.cnf
        write_provider_configuration "$file"
    elif [[ $OPENSSL_CONF == "$BUILD"/ecjet*.cnf ]]; then
        file=$OPENSSL_CONF
    else
        file=$BUILD/ecjet-$(realpath -m "$OPENSSL_CONF" | sha256sum | cut -c 1-16).cnf
        write_provider_configuration "$file" "$OPENSSL_CONF"
    fi
    "$BUILD/bin/ecjet-check" "$file" >/dev/null
    printf '%s\n' "$file"
)

OPENSSL_CONF=$(prepare "$@" </dev/null)
export OPENSSL_CONF
exec "$@"
