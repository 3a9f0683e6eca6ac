# shellcheck shell=bash disable=SC2034
# The OpenSSL series that ecjet supports, and where its source is published.

OPENSSL_SERIES=3.5
OPENSSL_DEBIAN_SUITE=trixie
OPENSSL_PINNED_VERSION=3.5.7
OPENSSL_PINNED_SHA256=a8c0d28a529ca480f9f36cf5792e2cd21984552a3c8e4aa11a24aa31aeac98e8
OPENSSL_RELEASES=https://github.com/openssl/openssl/releases/download

# Prints the version of the OpenSSL source tree $1, or dies unless it is one that ecjet supports.
supported_version() {
    local version
    [[ -d $1 ]] || die "$1 is not a folder"
    [[ -f $1/Configure && -d $1/crypto/ec ]] || die "$1 is not an OpenSSL source tree"
    [[ -f $1/VERSION.dat ]] ||
        die "OpenSSL before 3.0 is unsupported; ecjet needs the $OPENSSL_SERIES series"
    version=$(sed -nE 's/^(MAJOR|MINOR|PATCH)=([0-9]+).*/\2/p' "$1/VERSION.dat" | paste -sd .)
    [[ $version == "$OPENSSL_SERIES".* ]] ||
        die "OpenSSL $version is unsupported; ecjet needs the $OPENSSL_SERIES series"
    printf '%s\n' "$version"
}
