#!/usr/bin/env bash
# run.sh CORE-ARCHIVE GENERATED-FOLDER
# Fuzzes the parsers from a fixed seed. They are compiled with coverage and sanitizers, ahead of the
# rest of the core.
source "$(dirname "$0")/../system/harness.sh"

command -v clang >/dev/null || skip "libFuzzer needs Clang"
[[ ${ECJET_TEST_DEPTH:-} == full ]] && runs=1000000 || runs=40000

exits 0 clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -o fuzzer \
    -I"$ROOT"/{include,src,examples} -I"$2" -isystem "$STOCK/include" \
    "$ROOT"/tests/fuzz/parsers.c "$ROOT"/examples/verify_folder/pem.c "$ROOT"/src/api/*.c \
    "$ROOT"/src/schemes/{der,keys}.c "$ROOT"/src/{base/limbs,fields/scalar}.c \
    "$1" "$STOCK/lib/libcrypto.so" "-Wl,-rpath,$STOCK/lib"
exits 0 ./fuzzer "-seed=$((${ECJET_TEST_SEED:-0} + 1))" "-runs=$runs" -max_len=300 -len_control=20
prints "^Done $runs runs"
