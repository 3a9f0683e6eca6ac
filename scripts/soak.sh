#!/usr/bin/env bash
# ./run soak [THOUSANDS-OF-HANDSHAKES [THOUSANDS-OF-KEYS]]
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/handshake-options.sh"

check_count handshakes "${1:-200}" 10000
check_count keys "${2:-1000}" 10000
(($# <= 2)) || usage_error "soak takes at most two numbers"
check_series_suits_nginx
"$ROOT/scripts/install-packages.sh" handshake
"$ROOT/scripts/build.sh"
source "$ROOT/scripts/lib/nginx.sh"

ALLOWED_GROWTH_KIB=512

resident_kib() { awk '$1 == "VmRSS:" { print $2 }' "/proc/${NGINX_PID[$1]}/status"; }

# visit NAME GROUP: a thousand TLS 1.3 handshakes with client certificates, each of them checked.
visit() {
    local report
    report=$("$BUILD/bin/ecjet-handshake-client" "${NGINX_PORT[$1]}" "${NGINX_PID[$1]}" 1000 10000 1.3 \
        "$2" ca.pem client.pem) || nginx_failed "$1" "failed a handshake"
    [[ $report == *' 1000 '* ]] || die "nginx on $1 took over ten seconds for a thousand handshakes"
}

# soak NAME GROUP THOUSANDS VARIABLE=VALUE...: memory counts from the end of a warm-up.
soak() {
    local start end turn
    start_nginx "$1" "$(allowed_cores)" 1.3 "$2" on "${@:4}"
    visit "$1" "$2"
    start=$(resident_kib "$1")
    for ((turn = 0; turn < $3; turn++)); do visit "$1" "$2"; done
    end=$(resident_kib "$1")
    stop_nginx "$1"
    echo "$1, group $2: ${3}000 handshakes and no failure; nginx went from $start to $end KiB"
    ((end - start <= ALLOWED_GROWTH_KIB)) || die "nginx's memory grew"
}

enter_nginx_scratch
make_certificates "$BUILD/stock" P-256
write_stock_provider_configuration "$BUILD/stock"
for group in default secp256r1; do
    soak patched $group "${1:-200}" "LD_LIBRARY_PATH=$BUILD/openssl/lib"
    soak provider $group "${1:-200}" "LD_LIBRARY_PATH=$BUILD/stock/lib" OPENSSL_CONF=provider.cnf
done
"$BUILD/bin/ecjet-key-soak" "${2:-1000}000" 4M
