#!/usr/bin/env bash
# TLS on loopback with the provider on: nginx, curl, Python, Go, and OpenSSL's own client and server.
source "$(dirname "$0")/provider-harness.sh"
source "$ROOT/scripts/lib/nginx.sh"

PEERS=$ROOT/tests/system/peers

# The page names the worker that served it.
start_nginx_with_workers() {
    port=$(free_port)
    rm -rf server && mkdir server
    nginx_config "$port" '1.2 TLSv1.3' "$group" on | sed "s/^master_process off;/worker_processes 2;/
        s/return 200 .*/return 200 \"\$ssl_client_verify \$ssl_protocol by \$pid\";/" >server/nginx.conf
    timeout 120 "${ON[@]}" "$NGINX" -e stderr -p "$PWD/server/" -c nginx.conf </dev/null &>server/log &
    nginx=$!
    await test -s server/nginx.pid
}

workers() { cat "/proc/$(<server/nginx.pid)/task/"*/children; }

has_two_new_workers() {
    local now
    read -ra now < <(workers && echo)
    ((${#now[@]} == 2)) && [[ " $1 " != *" ${now[0]} "* && " $1 " != *" ${now[1]} "* ]]
}

# fetch own|foreign COMMAND...: the worker used ecjet, and so did the client unless it is foreign.
fetch() {
    local worker work
    forget_trace
    exits 0 "${@:2}"
    prints "SUCCESS TLSv$version by [0-9]+"
    worker=$(sed -n 's/.* by \([0-9]*\).*/\1/p' <<<"$output")
    for work in {generate,derive}" $group" {sign,verify}" $curve"; do
        output=$(<"$TRACE")
        prints "^$worker $work$"
        output=$(grep -v "^$worker " "$TRACE") || true
        if [[ $1 == own ]]; then prints " $work$"; else never_prints .; fi
    done
}

check_clients() {
    for version in 1.2 1.3; do
        fetch own "${ON[@]}" curl -sS --noproxy '*' --max-time 20 "--tlsv$version" --tls-max "$version" \
            --cacert ca.pem --cert client.pem "https://127.0.0.1:$port/"
        fetch own "${ON[@]}" python3 "$PEERS/client.py" "$port" "$version"
        fetch foreign ./go-client "$port" "$version"
    done
}

check_nginx() {
    local before
    scenario "nginx with two workers serves curl, Python and Go on $group and $curve"
    start_nginx_with_workers
    await has_two_new_workers ''
    check_clients
    scenario "and again after a reload"
    before=$(workers)
    kill -HUP "$(<server/nginx.pid)"
    await has_two_new_workers "$before"
    check_clients
    kill "$nginx"
    wait "$nginx" || true
    output=$(<server/log)
    never_prints 'exited on signal|\[(alert|crit|emerg)\]'
}

# shake_hands GROUP VERSION on|off CURVE: the server has the provider on, and the client has it on or
# off. ecjet must do the exchange on CURVE, and the signatures.
shake_hands() {
    local common=("-tls${2/./_}" -groups "$1" -CAfile ca.pem -verify_return_error) server client=()
    [[ $3 == off ]] || client=("${ON[@]}")
    : >server.log
    forget_trace
    timeout 30 "${ON[@]}" "$OPENSSL" s_server -accept 127.0.0.1:0 -naccept 1 -rev -Verify 1 \
        -cert server.pem "${common[@]}" </dev/null &>server.log &
    server=$!
    await grep -q ^ACCEPT server.log
    exits 0 timeout 30 "${client[@]}" "$OPENSSL" s_client -brief -ign_eof -cert client.pem "${common[@]}" \
        -connect "$(sed -n 's/^ACCEPT //p' server.log)" <<<$'ecjet\nCLOSE'
    prints '^tejce$'
    wait "$server" || fail "the server did not finish"
    traced "$4" generate derive
    traced "$curve" sign verify
}

check_tls() {
    local row hybrid client
    # A certificate's curve, a group, and the hybrid of that group.
    for row in 'ED25519 X25519 X25519MLKEM768' 'prime256v1 prime256v1 SecP256r1MLKEM768' \
        'secp384r1 secp384r1 SecP384r1MLKEM1024'; do
        read -r curve group hybrid <<<"$row"
        make_certificates "$PREFIX" "$curve"
        # The system's programs are linked with libssl.so.3.
        if is_at_least 4; then echo "nginx is skipped: it cannot load OpenSSL 4"; else check_nginx; fi
        for client in on off; do
            scenario "s_server and s_client on $group and $curve, with the client's provider $client"
            shake_hands "$group" 1.2 $client "$group"
            shake_hands "$group" 1.3 $client "$group"
            shake_hands X25519 1.3 $client X25519
            if is_at_least 3.5; then shake_hands "$hybrid" 1.3 $client "$group"; fi
        done
    done
}

exits 0 env "GOCACHE=$BUILD/go-cache" go build -o go-client "$PEERS/client.go"
each_openssl check_tls
