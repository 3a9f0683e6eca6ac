#!/usr/bin/env bash
# ./run with COMMAND [ARGUMENT...]
# A configuration that OPENSSL_CONF already names stays in force too.
mapfile -d '' environment < <(env -0) # the scripts' variables must not replace the caller's
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/project.sh"

(($# > 0)) || usage_error "with needs a command, as in: ./run with openssl speed ecdsap256"
build_provider
configuration=$BUILD/ecjet.cnf
if [[ -n ${OPENSSL_CONF:-} && $OPENSSL_CONF != "$BUILD"/ecjet*.cnf ]]; then
    configuration=$BUILD/ecjet-$(realpath -m "$OPENSSL_CONF" | sha256sum | cut -c 1-16).cnf
    write_provider_configuration "$configuration" "$OPENSSL_CONF"
elif [[ -n ${OPENSSL_CONF:-} ]]; then
    configuration=$OPENSSL_CONF
fi
"$BUILD/bin/ecjet-check" "$configuration" >/dev/null

exec env "${environment[@]}" "OPENSSL_CONF=$configuration" "$@"
