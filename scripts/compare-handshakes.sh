#!/usr/bin/env bash
# compare-handshakes.sh CLIENT STOCK-PREFIX ECJET-PREFIX [OPTION...]
# Prints nginx's processor time per TLS handshake on two builds, and on the first with the
# provider. CLIENT is ecjet-handshake-client,
# and the options are those of ./run handshake.
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/handshake-options.sh"
source "$ROOT/scripts/lib/nginx.sh"

client=$(realpath -e "$1") stock=$(realpath -e "$2") ecjet=$(realpath -e "$3")
parse_handshake_options "${@:4}"

# The report's columns; savings are against the first. A column's SETTING, if it has one, is a
# VARIABLE=VALUE for its server alone, such as an OPENSSL_CONF that loads a provider.
COLUMN_NAMES=(stock ecjet provider)
declare -A LIBRARIES=([stock]=$stock/lib [ecjet]=$ecjet/lib [provider]=$stock/lib)
declare -A SETTING=([provider]=OPENSSL_CONF=provider.cnf)

# Takes the last and the first core that this process may use, which are the same if it has one.
choose_cores() {
    local allowed
    allowed=$(allowed_cores)
    server_core=${allowed##*[,-]} client_core=${allowed%%[,-]*}
    ((server_core != client_core)) || say "Server and client share one core; expect more noise."
}

# take_turn COLUMN: prints the group, the number of handshakes, and nanoseconds for each.
take_turn() {
    taskset -c "$client_core" "$client" "${NGINX_PORT[$1]}" "${NGINX_PID[$1]}" "$count" \
        "$milliseconds" "$version" "$group" ca.pem "${identity[@]}" ||
        nginx_failed "$1" "failed in $scenario"
}

# Prints a line for each turn of $scenario, as handshake-report.pl reads them.
measure() {
    local version=${scenario:3:3} group=${GROUP_OF[$curve]} verify=off identity=()
    local column round turn columns=${#COLUMN_NAMES[@]}
    case $scenario in
    *-mutual) verify=on identity=(client.pem) ;;
    *-default) group=default ;;
    esac

    for column in "${COLUMN_NAMES[@]}"; do
        start_nginx "$column" "$server_core" "$version" "$group" "$verify" \
            "LD_LIBRARY_PATH=${LIBRARIES[$column]}" ${SETTING[$column]:+"${SETTING[$column]}"}
        assert_nginx_loaded "$column" "${LIBRARIES[$column]}"
        take_turn "$column" >/dev/null # warms the server up
    done
    # The order rotates, so that no column always goes first.
    for ((round = 0; round < rounds; round++)); do
        for ((turn = 0; turn < columns; turn++)); do
            column=${COLUMN_NAMES[(round + turn) % columns]}
            printf '%s %s ' "$scenario" "$column"
            take_turn "$column"
        done
    done
    stop_every_nginx
}

enter_nginx_scratch
write_stock_provider_configuration "$stock"
choose_cores
make_certificates "$stock" "$curve"
for scenario in "${scenarios[@]}"; do
    say "Measuring $scenario"
    measure >>turns
done
perl "$ROOT/scripts/handshake-report.pl" "$format" "$curve" "${COLUMN_NAMES[@]}" <turns
