# shellcheck shell=bash
# Private nginx servers on loopback. Each has a name, which is also its prefix: a folder under the
# current one, where ca.pem and server.pem (a certificate and its key) must be.

NGINX=$(PATH=$PATH:/usr/sbin command -v nginx) || die "nginx is not installed"
declare -A NGINX_PID=() NGINX_PORT=()

free_port() {
    perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(LocalAddr => "127.0.0.1")->sockport'
}

# nginx_config PORT TLS-VERSION GROUP|default VERIFY-CLIENT
# With no master, the one process is the worker: it keeps its user, and cannot be orphaned.
nginx_config() {
    cat <<END
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
env ECJET_KEY_TABLE_MEMORY;
events {}
http {
    access_log off;
    $(printf '%s_temp_path temp; ' client_body fastcgi proxy scgi uwsgi)
    server {
        listen 127.0.0.1:$1 ssl;
        ssl_protocols TLSv$2;
        ssl_ecdh_curve ${3/#default/auto};
        ssl_ciphers ECDHE-ECDSA-AES128-GCM-SHA256:@SECLEVEL=1;
        ssl_certificate ../server.pem;
        ssl_certificate_key ../server.pem;
        ssl_client_certificate ../ca.pem;
        ssl_verify_client $4;
        ssl_session_cache off;
        ssl_session_tickets off;
        # Without this, TLS 1.3 still sends tickets that refer to the cache.
        ssl_conf_command NumTickets 0;
        return 200 \$ssl_client_verify;
    }
}
END
}

# Waits for server $1 to write its PID file, which it does once it listens. Fails if it ends first.
await_nginx() {
    local tries
    for ((tries = 0; tries < 1000; tries++)); do
        [[ ! -s $1/nginx.pid ]] || return 0
        kill -0 "${NGINX_PID[$1]}" 2>/dev/null || return
        sleep 0.02
    done
    return 1
}

# start_nginx NAME CORE TLS-VERSION GROUP|default VERIFY-CLIENT [VARIABLE=VALUE...]
# Another program can take the port before nginx does, so that failure is retried.
start_nginx() {
    local name=$1 attempt
    for ((attempt = 0; attempt < 3; attempt++)); do
        rm -rf "$name" && mkdir "$name"
        NGINX_PORT[$name]=$(free_port)
        nginx_config "${NGINX_PORT[$name]}" "${@:3:3}" >"$name/nginx.conf"
        # The death signal covers a SIGKILL to this script, which no trap sees.
        setpriv --pdeathsig KILL taskset -c "$2" env -u NGINX "${@:6}" \
            "$NGINX" -e stderr -p "$PWD/$name/" -c nginx.conf </dev/null &>"$name/log" &
        NGINX_PID[$name]=$!
        if await_nginx "$name"; then return; fi
        stop_nginx "$name"
        grep -q 'Address already in use' "$name/log" || break
    done
    nginx_failed "$name" "did not start"
}

# nginx_failed NAME COMPLAINT
nginx_failed() {
    tail -n 5 "$1/log" >&2
    die "nginx on $1 $2"
}

# assert_nginx_loaded NAME FOLDER: the server's only libssl and libcrypto are those in FOLDER.
assert_nginx_loaded() {
    local library loaded
    for library in libssl.so libcrypto.so; do
        loaded=$(sed -nE "s|^[^/]*(/.*/${library}[^/]*)$|\1|p" "/proc/${NGINX_PID[$1]}/maps" | sort -u)
        [[ $loaded -ef $2/$library ]] ||
            die "nginx on $1 loaded ${loaded:-no $library}, not $2/$library"
    done
}

# stop_nginx NAME...: returns once they are gone. They have nothing to save, so SIGKILL will do.
stop_nginx() {
    local name
    for name; do
        kill -KILL "${NGINX_PID[$name]}" || true
        wait "${NGINX_PID[$name]}" || true
        unset "NGINX_PID[$name]"
    done 2>/dev/null
}

stop_every_nginx() { stop_nginx "${!NGINX_PID[@]}"; }

allowed_cores() { awk '$1 == "Cpus_allowed_list:" { print $2 }' /proc/self/status; }

leave_nginx_scratch() {
    trap '' INT TERM HUP
    stop_every_nginx
    rm -rf "$NGINX_SCRATCH"
}

# Moves to a temporary folder. It and the servers go when the script ends, for whatever reason.
enter_nginx_scratch() {
    NGINX_SCRATCH=$(mktemp -d)
    trap leave_nginx_scratch EXIT
    trap 'exit 130' INT
    NGINX_SCRATCH=$(realpath "$NGINX_SCRATCH")
    cd "$NGINX_SCRATCH" || exit
}

# make_certificates OPENSSL-PREFIX CURVE: writes ca.pem, server.pem and client.pem, each with its key.
make_certificates() {
    local name complaint options=(-addext keyUsage=keyCertSign) key=(ec -pkeyopt "ec_paramgen_curve:$2")
    [[ $2 != ED25519 ]] || key=("$2")
    for name in ca server client; do
        complaint=$("$1/bin/openssl" req -x509 -newkey "${key[@]}" -noenc \
            -days 2 -subj "/CN=$name" -keyout $name.pem -out $name.pem "${options[@]}" 2>&1) ||
            die "cannot make a certificate on $2: $complaint"
        options=(-CA ca.pem -CAkey ca.pem -addext basicConstraints=CA:FALSE
            -addext subjectAltName=IP:127.0.0.1)
    done
}

# Writes provider.cnf for the OpenSSL in prefix $1, and checks that it reaches the provider.
write_stock_provider_configuration() {
    "$BUILD/bin/ecjet-config" "$BUILD/lib/ossl-modules/ecjet.so" "$1/ssl/openssl.cnf" >provider.cnf
    LD_LIBRARY_PATH=$1/lib "$BUILD/bin/ecjet-check" provider.cnf >/dev/null
}
