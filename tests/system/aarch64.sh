#!/usr/bin/env bash
# On aarch64, under qemu-user: a patched OpenSSL keeps its own methods, and the portable core and the
# C API pass their suites against it.
source "$(dirname "$0")/harness.sh"

CROSS=aarch64-linux-gnu
[[ ${ECJET_TEST_DEPTH:-} == full ]] || skip "the cross build runs only in ./run test --full"
"$ROOT/scripts/install-packages.sh" cross
export QEMU_LD_PREFIX=/usr/$CROSS

scenario "a patched tree builds, and has nothing of ecjet"
unpack_openssl openssl
exits 0 "$ROOT/run" patch openssl
exits 0 env -C openssl perl Configure linux-aarch64 no-shared enable-ec_nistp_64_gcc_128 \
    "--cross-compile-prefix=$CROSS-"
exits 0 make -C openssl -j "$JOBS" build_generated
exits 0 make -C openssl -j "$JOBS" libcrypto.a
exits 0 "$CROSS-nm" openssl/libcrypto.a
prints ' T EC_POINT_mul$'
never_prints ecjet

scenario "the core builds without warnings"
mkdir -p stock/lib
exits 0 "$CROSS-gcc" -shared -o stock/lib/libcrypto.so -Wl,-Bsymbolic,--whole-archive \
    openssl/libcrypto.a -Wl,--no-whole-archive
exits 0 cmake -S "$ROOT" -B core -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    "-DCMAKE_C_COMPILER=$CROSS-gcc" "-DCMAKE_CXX_COMPILER=$CROSS-g++" \
    -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 -DECJET_PROVIDER=OFF -DECJET_WERROR=ON \
    -DECJET_TESTS=ON "-DECJET_OPENSSL_TREE=$PWD/openssl" "-DECJET_STOCK_PREFIX=$PWD/stock"
exits 0 cmake --build core -j "$JOBS"

scenario "its suites pass"
exits 0 ctest --test-dir core -j "$JOBS" --verbose --no-tests=error
prints 'PASSED  \] [0-9]{3,} tests'
grep -E 'PASSED  |^SKIPPED' <<<"$output"
