#!/usr/bin/env bash
# The patched libraries present stock's interface to the dynamic linker.
source "$(dirname "$0")/harness.sh"

exports() { nm -D --defined-only "$1" | cut -d ' ' -f 2- | sort; }
links() { readelf -d "$1" | grep -E 'NEEDED|SONAME|TEXTREL'; }

for library in libcrypto.so libssl.so; do
    scenario "$library has stock's symbols, versions and dependencies"
    exports "$STOCK/lib/$library" >stock
    exports "$PATCHED/lib/$library" >patched
    (($(wc -l <stock) > 500)) || fail "too few symbols were read from stock's $library"
    exits 0 diff stock patched
    links "$STOCK/lib/$library" >stock
    links "$PATCHED/lib/$library" >patched
    exits 0 diff stock patched

    scenario "$library does not ask for an executable stack"
    exits 0 readelf -lW "$PATCHED/lib/$library"
    prints 'GNU_STACK.* RW +0x'
done

scenario "each bin/openssl loads its own libcrypto, whatever LD_LIBRARY_PATH says"
for prefix in "$STOCK" "$PATCHED"; do
    exits 0 env LD_LIBRARY_PATH="$STOCK/lib:$PATCHED/lib" ldd "$prefix/bin/openssl"
    loaded=$(sed -n 's/.*libcrypto.* => \(.*\) (0x.*/\1/p' <<<"$output")
    [[ $loaded -ef $prefix/lib/libcrypto.so ]] || fail "$prefix/bin/openssl loads $loaded"
done

scenario "ecjet adds at most 6 MiB to libcrypto, and at most 64 KiB that a process must write"
read -r stock_text stock_data stock_bss _ < <(size "$STOCK/lib/libcrypto.so" | tail -n 1)
read -r text data bss _ < <(size "$PATCHED/lib/libcrypto.so" | tail -n 1)
written=$((data - stock_data))
added=$((text + bss - stock_text - stock_bss + written))
((added <= 6 << 20)) || fail "it adds $added bytes"
((written <= 64 << 10)) || fail "it adds $written writable bytes"
