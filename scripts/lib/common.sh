# shellcheck shell=bash disable=SC2034
# Paths, messages, logged steps and locks that every script shares.

set -euo pipefail
shopt -s inherit_errexit

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
OPENSSL_SERIES=${ECJET_OPENSSL_SERIES:-3.5}
BUILD=$ROOT/build
[[ $OPENSSL_SERIES == 3.5 ]] || BUILD=$BUILD/series-$OPENSSL_SERIES
JOBS=${ECJET_JOBS:-$(nproc)}

say() { printf '%s\n' "$*" >&2; }

die() {
    say "error: $*"
    exit 1
}

usage_error() {
    say "error: $*"
    say "See ./run help."
    exit 2
}

# step LOG TITLE COMMAND...
# Runs COMMAND with its output in build/logs/LOG.log, and shows the time taken. A failure ends the
# script with the cause and the log's path.
step() {
    local log=$BUILD/logs/$1.log title=$2 start=$SECONDS status=0 ticker
    shift 2
    mkdir -p "$BUILD/logs"
    printf '%s ' "$title" >&2
    print_dots $BASHPID &
    ticker=$!
    "$@" >"$log" 2>&1 </dev/null || status=$?
    kill "$ticker" 2>/dev/null || true
    if ((status == 0)); then
        say "done ($((SECONDS - start)) s)"
        return
    fi
    say "failed"
    grep -m 6 -A 2 -E '(rror|FAILED)[: ]|undefined reference|^E: |^make.*\*\*\*' "$log" |
        cut -c 1-300 >&2 || tail -n 15 "$log" >&2
    die "the step failed with status $status; its log is $log"
}

# Prints a dot every five seconds while process $1 lives.
print_dots() {
    local ticks=0
    while sleep 0.2 >/dev/null 2>&1 && kill -0 "$1" 2>/dev/null; do
        if ((++ticks % 25 == 0)); then printf '. ' >&2; fi
    done
}

# Holds the lock named $1 until the calling script or subshell ends.
lock() {
    local descriptor
    mkdir -p "$BUILD/locks"
    exec {descriptor}>"$BUILD/locks/$1"
    if ! flock -w 1 "$descriptor"; then
        say "Waiting for another run to finish with $1"
        flock "$descriptor"
    fi
}

# sync_files FROM TO
# Copies each file and link under FROM that differs under TO, and prints its relative path.
# Unchanged files keep their times, so nothing that depends on them is rebuilt; changed ones are
# replaced by renaming, so a program that is running from TO is undisturbed.
sync_files() {
    local file
    while IFS= read -r -d '' file; do
        if [[ -L $1/$file ]]; then
            [[ $(readlink "$1/$file") == "$(readlink "$2/$file")" ]] && continue
        else
            cmp -s "$1/$file" "$2/$file" && continue
        fi
        mkdir -p "$(dirname "$2/$file")"
        cp -P --preserve=mode "$1/$file" "$2/$file.partial"
        mv -fT "$2/$file.partial" "$2/$file"
        printf '%s\n' "$file"
    done < <(find "$1" ! -type d -printf '%P\0')
}
