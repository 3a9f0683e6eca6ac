#!/usr/bin/env bash
# nginx parses an intermediate CA anew from each client's handshake, and its key still earns a table.
source "$(dirname "$0")/provider-harness.sh"
source "$ROOT/scripts/lib/nginx.sh"
trap 'stop_every_nginx; clean_up' EXIT

# Under these settings, a table's memory shows at once in the size of the process's data.
EXACT_HEAP=GLIBC_TUNABLES=glibc.malloc.mmap_threshold=65536:glibc.malloc.top_pad=0
SMALLEST_TABLE_KIB=100

# issue NAME ISSUER IS-CA KEY-OPTION...
issue() {
    exits 0 "$STOCK/bin/openssl" req -x509 -noenc -days 2 -subj "/CN=${1%-twin}" -CA "$2.pem" \
        -CAkey "$2.pem" -addext "basicConstraints=CA:$3" -addext authorityKeyIdentifier=none \
        "${@:4}" -keyout "$1.pem" -out "$1.pem"
}

# The root and the client have RSA keys, so only the intermediate's can earn a table. The forged
# chain has the real intermediate, and a client certificate from another key of the same name.
make_chains() {
    local name key=(-newkey ec -pkeyopt "ec_paramgen_curve:$1")
    [[ $1 != ED25519 ]] || key=(-newkey ED25519)
    for name in intermediate intermediate-twin; do
        issue $name ca TRUE "${key[@]}"
        issue "client-of-$name" $name FALSE -key client.key
        "$STOCK/bin/openssl" x509 -in intermediate.pem >>"client-of-$name.pem"
    done
}

# visit COUNT CERTIFICATES: makes so many handshakes.
visit() {
    exits 0 curl -sS --noproxy '*' --max-time 60 --cacert server-ca.pem --cert "$2" --key client.key \
        -H 'Connection: close' -w '\n' "https://127.0.0.1:${NGINX_PORT[server]}/[1-$1]"
}

data_kib() { awk '$1 == "VmData:" { print $2 }' "/proc/${NGINX_PID[server]}/status"; }

# Sets `growth` to the KiB that nginx takes between its 20th and its 70th handshake.
measure_growth() {
    start_nginx server "$(allowed_cores)" 1.3 default on "$EXACT_HEAP" "$@"
    visit 20 client-of-intermediate.pem
    growth=$(data_kib)
    visit 50 client-of-intermediate.pem
    (($(grep -c '^SUCCESS$' <<<"$output") == 50)) || fail "a client was refused"
    growth=$(($(data_kib) - growth))
    visit 1 client-of-intermediate-twin.pem
    prints 'SSL certificate error'
    stop_nginx server
}

make_certificates "$STOCK" prime256v1
mv ca.pem server-ca.pem
exits 0 "$STOCK/bin/openssl" req -x509 -newkey rsa:2048 -noenc -days 2 -subj /CN=root \
    -keyout ca.pem -out ca.pem
exits 0 "$STOCK/bin/openssl" genpkey -algorithm RSA -out client.key
use_openssl "$STOCK"
! is_at_least 4 || skip "nginx cannot load OpenSSL 4"

for curve in prime256v1 secp384r1 ED25519; do
    make_chains $curve
    for front_end in patch provider; do
        settings=("${ON[@]:1}")
        [[ $front_end == provider ]] || settings=("LD_LIBRARY_PATH=$PATCHED/lib")
        scenario "an intermediate on $curve earns a table with the $front_end, unless tables are off"
        measure_growth "${settings[@]}"
        ((growth >= SMALLEST_TABLE_KIB)) || fail "nginx grew by only $growth KiB"
        measure_growth "${settings[@]}" ECJET_KEY_TABLE_MEMORY=0
        ((growth < SMALLEST_TABLE_KIB)) || fail "nginx grew by $growth KiB without tables"
    done
done
