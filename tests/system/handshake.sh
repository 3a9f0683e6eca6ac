#!/usr/bin/env bash
# handshake.sh [CLIENT]
# ./run handshake measures what it says and leaves no nginx behind. No time is asserted.
source "$(dirname "$0")/harness.sh"

(($# == 1)) || skip "the handshake client is not built"
CLIENT=$1
COMPARE=$ROOT/scripts/compare-handshakes.sh
BRIEFLY=(--rounds 2 --count 3 --ms 10000)
mkdir "temporary files" tools
export TMPDIR="$SCRATCH/temporary files"

# This nginx records each server's PID, and applies the sed script $EDIT to its configuration.
real_nginx=$(PATH=$PATH:/usr/sbin command -v nginx) || fail "nginx is not installed"
stand_in nginx "echo \$\$ >>'$SCRATCH/pids'; sed -i \"\${EDIT:-}\" \"\$4/nginx.conf\"
exec '$real_nginx' \"\$@\""
export PATH=$SCRATCH/tools:$PATH

nothing_is_left() {
    local pid
    [[ -s pids ]] || fail "no nginx was started"
    while read -r pid; do
        [[ ! -e /proc/$pid ]] || fail "nginx is still running as process $pid"
    done <pids
    rm pids
    [[ -z $(ls -A "$TMPDIR") ]] || fail "temporary files are left"
}

scenario "every scenario runs on both builds and the provider, with the right group"
exits 0 "$COMPARE" "$CLIENT" "$STOCK" "$PATCHED" "${BRIEFLY[@]}"
for row in tls1.{2,3}{,-mutual}' +secp256r1' 'tls1.2-default +x25519' \
    'tls1.3-default +X25519MLKEM768'; do
    prints "^$row( +[1-9][0-9]*\.[0-9]){3}( +-?[0-9]+\.[0-9]%){2}$"
done
[[ $(grep -m 1 ^tls <<<"$output") == tls1.3-default* ]] || fail "the default groups do not lead"
nothing_is_left

scenario "a binary curve runs under TLS 1.2 alone, and the count bounds a turn"
exits 0 "$COMPARE" "$CLIENT" "$STOCK" "$PATCHED" "${BRIEFLY[@]}" --curve=sect163k1 --json
prints '"K-163","group":"sect163k1","handshakes":\{"ecjet":6,"provider":6,"stock":6\}.*"tls1.2-mutual"'
never_prints 'tls1.3|default'
nothing_is_left

scenario "time bounds a turn too"
exits 0 "$COMPARE" "$CLIENT" "$STOCK" "$PATCHED" --scenarios tls1.3 --rounds 1 --count 10000 \
    --ms 1 --json
prints '"handshakes":\{"ecjet":[0-9]{1,3},"provider":[0-9]{1,3},"stock":[0-9]{1,3}\}'
nothing_is_left

scenario "the saving is the median of the rounds' savings"
printf 'tls1.3 %s x25519 1 %s000\n' stock 100 ecjet 90 ecjet 100 stock 200 stock 400 ecjet 320 >turns
exits 0 "$ROOT/scripts/handshake-report.pl" table P-256 stock ecjet <turns
prints '^tls1.3 +x25519 +200\.0 +100\.0 +20\.0%$'

scenario "a server that does not load the build's library is refused"
mkdir empty
exits 1 "$COMPARE" "$CLIENT" "$STOCK" empty "${BRIEFLY[@]}"
prints 'nginx on ecjet loaded .*, not .*/empty/lib/libssl\.so'
nothing_is_left

# refuses SCENARIO EDIT MESSAGE
refuses() {
    EDIT=$2 exits 1 "$COMPARE" "$CLIENT" "$STOCK" "$PATCHED" "${BRIEFLY[@]}" --scenarios "$1"
    prints "$3"
    nothing_is_left
}

scenario "a server that does something else is refused"
refuses tls1.3 's/TLSv1.3/TLSv1.2/' 'the handshake failed'
refuses tls1.3 's/secp256r1/X25519/' 'the handshake failed'
refuses tls1.3 '/NumTickets/d' 'issued a session ticket'
refuses tls1.2 's/return 200/return 503/' "the response is 'HTTP/1.1 503"
refuses tls1.2-mutual '/ssl_verify_client/d' "certificate is 'NONE', not 'SUCCESS'"
refuses tls1.2 's/^events/evens/' 'nginx on stock did not start'

scenario "a signal stops the servers"
for signal in INT:130 TERM:143; do
    stand_in client "kill -${signal%:*} \$PPID"
    exits "${signal#*:}" env --default-signal "$COMPARE" tools/client "$STOCK" "$PATCHED"
    nothing_is_left
done

scenario "bad options are refused"
while IFS='|' read -r options message; do
    read -ra words <<<"$options"
    exits 2 "$ROOT/run" handshake "${words[@]}"
    prints "$message"
done <<'END'
--curve P-255|unknown curve 'P-255'
--scenarios tls1.1|unknown scenario 'tls1.1'
--scenarios tls1.3,tls1.3|lists tls1.3 twice
--scenarios tls1.3 --curve B-233|B-233 cannot run tls1.3
--rounds 0|--rounds needs a whole number
--count=10001|--count needs a whole number from 1 to 10000
--ms|--ms needs a value
--fast|no option '--fast'
END
exits 0 "$ROOT/run" handshake --help
prints '^Usage: \./run handshake'
