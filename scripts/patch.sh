#!/usr/bin/env bash
# ./run patch DIR
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/openssl-version.sh"
source "$ROOT/scripts/lib/project.sh"

(($# == 1)) || usage_error "patch takes one folder, an OpenSSL source tree"
supported_version "$1" >/dev/null
stage_overlay
lock cmake
"$ROOT/scripts/patch-tree.sh" "$1"
