#!/usr/bin/env bash
# ./run speed [ALGORITHM...]
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/project.sh"

DEFAULT_ALGORITHMS=(ecdhx25519 ed25519 ecd{sa,h}p{256,384,521,224,192} curveSM2
    ecd{sa,h}brp{256,384,512}r1 ecd{sa,h}{k,b}{163,233,283,409,571})
CURVES=(p{160,192,224,256,384,521} {k,b}{163,233,283,409,571} brp{256,384,512}{r,t}1)
KNOWN=("${CURVES[@]/#/ecdsa}" "${CURVES[@]/#/ecdh}" ecdhx25519 ed25519 ecdhx448 curveSM2)
seconds=${ECJET_SPEED_SECONDS:-1}

[[ $seconds =~ ^[1-9][0-9]{0,3}$ ]] ||
    usage_error "ECJET_SPEED_SECONDS must be a whole number from 1 to 9999, not '$seconds'"
(($# > 0)) || set -- "${DEFAULT_ALGORITHMS[@]}"
algorithms=()
for name; do
    if [[ $name == ecdsa || $name == ecdh ]]; then
        algorithms+=("${CURVES[@]/#/$name}")
    elif [[ $name != *' '* && " ${KNOWN[*]} " == *" $name "* ]]; then
        algorithms+=("$name")
    else
        usage_error "unknown algorithm '$name'. Use ecdhx25519, ed25519, ecdhx448, curveSM2, or" \
            "ecdsa or ecdh, alone or followed by one of: ${CURVES[*]}"
    fi
done

build_both_openssls
say
exec "$ROOT/scripts/compare-speed.sh" "$BUILD/stock" "$BUILD/openssl" "$seconds" "${algorithms[@]}"
