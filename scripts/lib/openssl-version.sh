# shellcheck shell=bash disable=SC2034
# The OpenSSL series that ecjet supports, and where the chosen one's source is published.

# Each row: the series, the Debian suites that carry it, and a release with its SHA-256.
OPENSSL_SERIES_TABLE='
3.0 bookworm-security,bookworm 3.0.22 67ebca7e50d17383028045486653492195b83db95f8558709701bb47b5c1ef81
3.5 trixie-security,trixie     3.5.7  a8c0d28a529ca480f9f36cf5792e2cd21984552a3c8e4aa11a24aa31aeac98e8
3.6 sid,forky                  3.6.3  243a86649cf6f23eeb6a2ff2456e09e5d77dd9018a54d3d96b0c6bdd6ba6c7f1
4.0 experimental,sid,forky     4.0.2  736b467530f916737b7031310ccb21d8218c6229e61e8e160cd1d3458cd543a8'
mapfile -t ALL_SERIES < <(awk 'NF { print $1 }' <<<"$OPENSSL_SERIES_TABLE")
read -r _ OPENSSL_DEBIAN_SUITES OPENSSL_PINNED_VERSION OPENSSL_PINNED_SHA256 < <(
    awk -v series="$OPENSSL_SERIES" '$1 == series ""' <<<"$OPENSSL_SERIES_TABLE"
) || usage_error "OpenSSL $OPENSSL_SERIES is unsupported; choose one of: ${ALL_SERIES[*]}"
OPENSSL_RELEASES=https://github.com/openssl/openssl/releases/download

# Prints the version of the OpenSSL source tree $1, or dies unless it is one that ecjet supports.
supported_version() {
    local version
    [[ -d $1 ]] || die "$1 is not a folder"
    [[ -f $1/Configure && -d $1/crypto/ec ]] || die "$1 is not an OpenSSL source tree"
    [[ -f $1/VERSION.dat ]] ||
        die "OpenSSL before 3.0 is unsupported; ecjet needs one of ${ALL_SERIES[*]}"
    version=$(sed -nE 's/^(MAJOR|MINOR|PATCH)=([0-9]+).*/\2/p' "$1/VERSION.dat" | paste -sd .)
    [[ " ${ALL_SERIES[*]} " == *" ${version%.*} "* ]] ||
        die "OpenSSL $version is unsupported; ecjet needs one of ${ALL_SERIES[*]}"
    printf '%s\n' "$version"
}
