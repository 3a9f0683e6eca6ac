#!/usr/bin/env bash
# ./run test [--full] [CTEST-ARGUMENT...]
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/project.sh"

arguments=()
for argument; do
    if [[ $argument == --full ]]; then
        export ECJET_TEST_DEPTH=full
    else
        arguments+=("$argument")
    fi
done

"$ROOT/scripts/install-packages.sh" overlay openssl test handshake
[[ ${ECJET_TEST_DEPTH:-} == full ]] && full=ON || full=OFF
build_project all "Building the tests" -DECJET_TESTS=ON "-DECJET_FULL_TESTS=$full"
exec ctest --test-dir "$CMAKE_DIR" -j "$JOBS" --output-on-failure --no-tests=error "${arguments[@]}"
