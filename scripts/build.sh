#!/usr/bin/env bash
# ./run build
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/project.sh"

(($# == 0)) || usage_error "build takes no arguments"
build_project all "Building the library, the provider and the programs"
