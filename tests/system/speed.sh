#!/usr/bin/env bash
# ./run speed reads what `openssl speed` prints, and refuses bad arguments. No time is asserted.
source "$(dirname "$0")/harness.sh"

COMPARE=$ROOT/scripts/compare-speed.sh

# fake_openssl PREFIX SIGN VERIFY DERIVE: a build that reports these rates.
fake_openssl() {
    mkdir -p "$1/bin"
    cat >"$1/bin/openssl" <<END
#!/bin/sh
case "\$*" in
version) echo "OpenSSL 3.5.0 1 Jan 2025" ;;
*ecdsap256) echo "+R7:1:256:1.00"; echo "+F4:3:256:$2:$3" ;;
*ecdhp256) echo "+F5:3:256:$4:0.000100" ;;
*curveSM2) echo "+F7:0:256:CurveSM2:$2:$3" ;;
*ed25519) echo "+F6:0:253:Ed25519:$2:$3" ;;
*ecdhp384) echo "no such curve"; exit 1 ;;
esac
END
    chmod +x "$1/bin/openssl"
}
fake_openssl slow 1000.0 400.0 800.0
fake_openssl fast 1500.0 1700.0 600.0

scenario "each ratio is ecjet's rate over stock's"
exits 0 "$COMPARE" slow fast 1 ecdsap256 ecdhp256 curveSM2 ed25519
prints '^ecdsap256 +sign +1000\.0 +1500\.0 +1\.50x$'
prints '^ecdsap256 +verify\* +400\.0 +1700\.0 +4\.25x$'
prints '^ecdhp256 +derive +800\.0 +600\.0 +0\.75x$'
prints '^curveSM2 +sign +1000\.0 +1500\.0 +1\.50x$'
prints '^ed25519 +verify\* +400\.0 +1700\.0 +4\.25x$'

scenario "the note on key reuse appears only with verification"
prints 'repeats one key'
exits 0 "$COMPARE" slow fast 1 ecdhp256
never_prints 'repeats one key'

scenario "a failed or empty run is an error"
exits 1 "$COMPARE" slow fast 1 ecdhp384
prints 'failed: no such curve'
exits 1 "$COMPARE" slow fast 1 ecdhp521
prints 'gave no result'

scenario "the real builds' output is understood"
exits 0 "$COMPARE" "$STOCK" "$PATCHED" 1 ecdsap256 ecdhx25519 ed25519
for row in {ecdsap256,ed25519}' +'{sign,'verify\*'} 'ecdhx25519 +derive'; do
    prints "^$row( +[1-9][0-9]*\.[0-9]){2} +[0-9]+\.[0-9]{2}x$"
done

scenario "bad arguments are refused"
exits 2 "$ROOT/run" speed ecdsap256 ecdsap255
prints "unknown algorithm 'ecdsap255'"
exits 2 env ECJET_SPEED_SECONDS=0.5 "$ROOT/run" speed
prints 'must be a whole number'
