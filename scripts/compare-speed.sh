#!/usr/bin/env bash
# compare-speed.sh STOCK-PREFIX ECJET-PREFIX SECONDS ALGORITHM...
# Prints `openssl speed` of two builds side by side. They take turns on each algorithm, which keeps
# a drifting clock rate out of the ratios as far as it can.
source "$(dirname "$0")/lib/common.sh"

stock=$1 ecjet=$2 seconds=$3
shift 3

# rates PREFIX ALGORITHM: prints lines of an operation and its count per second.
rates() {
    local output rows
    output=$("$1/bin/openssl" speed -mr -seconds "$seconds" "$2" 2>&1) ||
        die "$1/bin/openssl speed $2 failed: $output"
    # The machine-readable records are F4 for ECDSA, F5 for ECDH, F6 for EdDSA and F7 for SM2.
    rows=$(awk -F : '$1 ~ /^\+F[467]$/ { print "sign", $(NF - 1); print "verify", $NF }
                     $1 == "+F5" { print "derive", $4 }' <<<"$output" | awk '$2 > 0')
    [[ -n $rows ]] || die "$1/bin/openssl speed $2 gave no result: $output"
    printf '%s\n' "$rows"
}

"$stock/bin/openssl" version | awk '{ print $1, $2 ", operations per second" }'
printf '%-15s %-8s %11s %11s %8s\n' algorithm op stock ecjet ratio
verified=false
for algorithm; do
    before=$(rates "$stock" "$algorithm")
    after=$(rates "$ecjet" "$algorithm")
    paste <(echo "$before") <(echo "$after") | LC_ALL=C awk -v name="$algorithm" '{
        printf "%-15s %-8s %11.1f %11.1f %7.2fx\n", name, $1 ($1 == "verify" ? "*" : ""), $2, $4, $4 / $2
    }'
    [[ $before != *verify* ]] || verified=true
done
if $verified; then
    cat <<'END'

* `openssl speed` repeats one key and one signature, so ecjet soon verifies from a per-key table.
  For keys that are seen once, see the verify row of ./run bench.
END
fi
