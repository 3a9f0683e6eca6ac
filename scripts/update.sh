#!/usr/bin/env bash
# ./run update
source "$(dirname "$0")/lib/common.sh"

(($# == 0)) || usage_error "update takes no arguments"
[[ -z ${ECJET_OPENSSL_SOURCE:-} ]] || die "ECJET_OPENSSL_SOURCE fixes the version; unset it to update"
newest=$("$ROOT/scripts/fetch-openssl.sh" --newest)
say "The newest release at hand is $newest"
exec "$ROOT/scripts/build.sh"
