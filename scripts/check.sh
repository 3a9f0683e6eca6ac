#!/usr/bin/env bash
# ./run check [FILE]
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/project.sh"

build_provider
exec "$BUILD/bin/ecjet-check" "$@"
