#!/usr/bin/env bash
# ./run handshake [OPTION...]
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/handshake-options.sh"
source "$ROOT/scripts/lib/project.sh"

parse_handshake_options "$@" # a mistake should not have to wait for the build
check_series_suits_nginx
"$ROOT/scripts/install-packages.sh" overlay openssl handshake
build_project all "Building the handshake client and the provider"
say
exec "$ROOT/scripts/compare-handshakes.sh" "$BUILD/bin/ecjet-handshake-client" "$BUILD/stock" \
    "$BUILD/openssl" "$@"
