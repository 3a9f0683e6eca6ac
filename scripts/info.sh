#!/usr/bin/env bash
# ./run info [PREFIX]
# Exits with 0 if the OpenSSL build has ecjet, 1 if it has none, and 2 if it cannot be asked.
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/project.sh"

(($# <= 1)) || usage_error "info takes one installation prefix at most"
(($# == 1)) || build_both_openssls
prefix=${1:-$BUILD/openssl}

# A user's build may lack an rpath, and would then answer for the system's libcrypto.
if [[ -x $prefix/bin/openssl ]]; then
    program=$prefix/bin/openssl libraries=$prefix/lib64:$prefix/lib
elif [[ -x $prefix/apps/openssl ]]; then
    program=$prefix/apps/openssl libraries=$prefix
else
    usage_error "$prefix has neither bin/openssl nor apps/openssl"
fi
export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

"$program" version || usage_error "$program does not run"
if report=$("$program" info -ecjet 2>/dev/null) && [[ $report == *ecjet* ]]; then
    printf '%s\n' "$report"
else
    echo "This build does not have ecjet."
    exit 1
fi
