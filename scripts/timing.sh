#!/usr/bin/env bash
# ./run timing [--plant] [ROUNDS]
source "$(dirname "$0")/lib/common.sh"

"$ROOT/scripts/build.sh"
LD_LIBRARY_PATH=$BUILD/openssl/lib exec "$BUILD/bin/ecjet-timing" "$@"
