#!/usr/bin/env bash
# How ./run finds OpenSSL's source and system packages. Stand-ins replace apt and curl throughout.
source "$(dirname "$0")/harness.sh"

# The scripts run from a copy, so that their logs and locks stay out of the real build folder.
mkdir "a checkout" tools
cp -R "$ROOT/run" "$ROOT/scripts" "a checkout"
FETCH="a checkout/scripts/fetch-openssl.sh"
INSTALL="a checkout/scripts/install-packages.sh"
export XDG_CACHE_HOME=$SCRATCH/cache PATH=$SCRATCH/tools:$PATH
unset ECJET_OPENSSL_SOURCE ECJET_OPENSSL_SERIES

stand_in apt-get 'exit 100'
stand_in apt-cache 'exit 100'
stand_in curl 'exit 7'

scenario "./run explains itself"
exits 0 "a checkout/run" help
prints '^Usage'
exits 2 "a checkout/run" sped
prints "unknown command 'sped'"

scenario "a failed download names the way out and the log"
exits 1 "$FETCH"
prints 'set ECJET_OPENSSL_SOURCE'
prints 'its log is .*/a checkout/build/logs/download\.log'

scenario "a tarball with the wrong hash is not kept"
# shellcheck disable=SC2016 # the stand-in expands these
stand_in curl 'while [ "$1" != -o ]; do shift; done; echo other >"$2"'
exits 1 "$FETCH"
prints 'does not have the pinned SHA-256'
exits 0 ls -A cache/ecjet
never_prints .

scenario "the cache's newest release of the series is used"
touch cache/ecjet/openssl-{3.5.9,3.5.10,3.6.0}.tar.gz
exits 0 "$FETCH"
prints '/openssl-3\.5\.10\.tar\.gz$'

scenario "each series has its own source, and an update that cannot download says so"
exits 0 env ECJET_OPENSSL_SERIES=3.6 "$FETCH"
prints '/openssl-3\.6\.0\.tar\.gz$'
exits 2 "a checkout/run" --openssl 3.50 build
prints 'choose one of: 3.0 3.5 3.6 4.0'
exits 1 "a checkout/run" update
prints 'no download worked'

scenario "an update takes Debian's newest release, checked by its hash, and keeps the older ones"
mkdir -p mirror && echo newest >mirror/source
stand_in apt-cache 'printf "Version: %s\n" 3.5.10-1 3.5.11-1 3.6.1-1'
offer() {
    stand_in apt-get "[[ \$* != *--print-uris*3.5.11* ]] ||
        echo \"'copy:$SCRATCH/mirror/source' openssl_3.5.11.orig.tar.gz 7 SHA256:${1%% *}\""
}
offer "$(sha256sum <<<other)"
exits 1 "$FETCH" --newest
offer "$(sha256sum <mirror/source)"
exits 0 "$FETCH" --newest
prints '/openssl-3\.5\.11\.tar\.gz$'
exits 0 cmp mirror/source cache/ecjet/openssl-3.5.11.tar.gz

scenario "an update that finds nothing newer leaves the tarball as it is"
touch -d @1000 cache/ecjet/openssl-3.5.11.tar.gz
exits 0 "$FETCH" --newest
exits 0 stat -c %Y cache/ecjet/openssl-3.5.11.tar.gz
prints '^1000$'

scenario "removing it rolls back"
rm cache/ecjet/openssl-3.5.11.tar.gz
exits 0 "$FETCH"
prints '/openssl-3\.5\.10\.tar\.gz$'

scenario "the user's source comes first, and must exist"
touch mine.tar.gz
exits 0 env ECJET_OPENSSL_SOURCE=mine.tar.gz "$FETCH"
prints '^/.*/mine\.tar\.gz$'
exits 1 env ECJET_OPENSSL_SOURCE=absent "$FETCH"
prints 'does not exist'

scenario "without privileges, exactly the missing packages are named"
stand_in perl 'exit 1'
stand_in id 'echo 1000'
stand_in sudo 'exit 1'
exits 1 "$INSTALL" overlay
prints 'sudo apt-get install perl$'
exits 0 "$INSTALL" openssl

scenario "as root, they are installed"
stand_in id 'echo 0'
stand_in apt-get 'echo "$*" >>apt.log'
exits 0 "$INSTALL" overlay
exits 0 cat apt.log
prints ' install .*recommends perl$'
