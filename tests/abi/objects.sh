#!/usr/bin/env bash
# objects.sh CORE_ARCHIVE PATCHED_LIBCRYPTO
# Checks the notes and sections of the assembly and table objects, and the library's stack.
set -euo pipefail

archive=$1 library=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$scratch" && ar x "$archive")

status=0
fail() {
    echo "FAILED: $*"
    status=1
}

# Prints the name and flags of each section, and leaves out the empty ones that the assembler adds.
sections() {
    readelf --wide --sections "$1" | sed -nE 's/^ *\[ *[0-9]+\] //p' |
        awk '$1 == ".note.GNU-stack" || $5 !~ /^0+$/ { print $1, NF == 10 ? $7 : "-" }'
}

# A pattern that matches no file stays as it is, and fails in readelf.
for object in "$scratch"/*.S.o; do
    name=${object##*/} listing=$(sections "$object")
    grep -qx '.note.GNU-stack -' <<<"$listing" || fail "$name asks for an executable stack"
    ! grep -q ' .*W' <<<"$listing" || fail "$name has writable data"
    grep -q 'x86 feature: IBT, SHSTK' <<<"$(readelf --notes "$object")" || fail "$name has no CET note"
    ! grep -qE ' (GLOBAL|WEAK) +DEFAULT ' <<<"$(readelf --wide --syms "$object")" ||
        fail "$name has a symbol that is not hidden"
done

# Valgrind cannot run AVX-512, so it would miss a compiler that skipped memory under a secret mask.
for object in "$scratch"/[kb][0-9]*_{vpclmul,avx512}.c.o; do
    code=$(objdump --disassemble --no-show-raw-insn "$object")
    grep -q 'vpclmul.*%zmm' <<<"$code" || [[ $object == *@(409|571)_vpclmul* ]] ||
        fail "${object##*/} has no 512-bit products"
    ! grep -E '\(.*\{%k|\svp?(gather|scatter)' <<<"$code" || fail "${object##*/} masks or gathers memory"
done

for object in "$scratch"/*_tables.c.o; do
    kinds=$(nm --defined-only --extern-only "$object" | awk '{ print $2 }' | sort -u)
    [[ $kinds == R ]] || fail "${object##*/} has a table outside read-only data"
done

grep -qE 'GNU_STACK .* RW  ' <<<"$(readelf --wide --segments "$library")" ||
    fail "$library has an executable stack"
exit $status
