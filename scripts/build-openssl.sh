#!/usr/bin/env bash
# build-openssl.sh stock|openssl
# Builds OpenSSL in build/trees/NAME and installs it in build/NAME: unpatched for "stock", with the
# staged overlay for "openssl". Each finished stage leaves a stamp, so a run does only what is left.
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/openssl-version.sh"

NAME=$1
TREE=$BUILD/trees/$NAME
PREFIX=$BUILD/$NAME
STAMPS=$TREE/.stamps
# An RPATH, unlike a RUNPATH, outranks LD_LIBRARY_PATH: each bin/openssl gets its own libraries.
FLAGS=(shared enable-ec_nistp_64_gcc_128 "--prefix=$PREFIX" "--openssldir=$PREFIX/ssl" --libdir=lib
    "-Wl,--disable-new-dtags,-rpath,'\$\$ORIGIN/../lib'")
[[ $OPENSSL_SERIES == 3.0 ]] && PC_FOLDER=. || PC_FOLDER=exporters
# Where ccache is installed, the second of the two trees takes most of its objects from the first.
export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$BUILD/ccache

stamped() { [[ -f $STAMPS/$1 && $(<"$STAMPS/$1") == "$2" ]]; }
stamp() { printf '%s\n' "$2" >"$STAMPS/$1"; }

# Changes whenever a file in the tarball or folder $1 does.
source_identity() { find "$1" -name .git -prune -o -type f -printf '%P %s %T@\n' | sort | sha256sum; }

unpack() {
    rm -rf "$TREE" "$PREFIX" && mkdir -p "$STAMPS" || return
    if [[ -d $1 ]]; then
        if [[ -e $1/configdata.pm || -e $1/crypto/ec/ecjet ]]; then
            echo "error: $1 is configured or patched; ECJET_OPENSSL_SOURCE needs a clean tree"
            return 1
        fi
        tar -C "$1" --exclude=.git -cf - . | tar -C "$TREE" --no-same-owner -xf -
    else
        tar -C "$TREE" --no-same-owner --strip-components=1 -xf "$1"
    fi
}

# Prints each object of the Makefile with the command that compiles it.
object_commands() {
    awk '/^[^\t]/ { target = $1 } /^\t\$\(CC\)/ && target ~ /\.o:$/ { print target, $0 }' Makefile |
        sort
}

# Configuring again would regenerate the public headers, and so recompile everything. Since the
# flags are the same, it is enough to drop the objects whose commands changed, and to give
# Configure's inputs and outputs the time of the first run.
configure() {
    rm -f libcrypto.a libcrypto.so.* && perl Configure "${FLAGS[@]}" &&
        object_commands >"$STAMPS/commands.new" || return
    if [[ -f $STAMPS/commands ]]; then
        comm -3 "$STAMPS/commands" "$STAMPS/commands.new" | awk '{ print $1 }' |
            sed 's/\.o:$/.o/; p; s/\.o$/.d/' | xargs -r rm -f &&
            find . \( -name build.info -o -name configdata.pm -o -name Makefile -o -name Makefile.in \
                -o -name unix-Makefile.tmpl \) -exec touch -r "$STAMPS/first-configure" {} + || return
    else
        touch -r configdata.pm "$STAMPS/first-configure"
    fi
    mv "$STAMPS/commands.new" "$STAMPS/commands"
}

# OpenSSL compiles each source twice, for its shared and its static library. Where the commands are
# the same, a copy of the first object serves as the second, which halves the build.
share_objects() {
    local object
    sed 's/-shlib-/-lib-/g' "$STAMPS/commands" | sort | uniq -d | cut -d: -f1 |
        while read -r object; do
            [[ ! ${object/-lib-/-shlib-} -nt $object ]] || cp "${object/-lib-/-shlib-}" "$object" || exit
        done
}

compile() {
    # A compiler or generator that was killed leaves an empty file, which make would trust.
    if [[ -f $STAMPS/compiling ]]; then
        find . -type f -newer "$STAMPS/compiling" -empty -delete
    fi
    # OpenSSL's own build and install targets would also compile its test programs.
    touch "$STAMPS/compiling" && make -j "$JOBS" build_generated && make depend &&
        make -j "$JOBS" libcrypto.so libssl.so apps/openssl providers/legacy.so \
            "$PC_FOLDER"/{libcrypto,libssl,openssl}.pc && share_objects &&
        make -j "$JOBS" libcrypto.a && rm "$STAMPS/compiling"
}

install_changed_files() {
    rm -rf .staged && mkdir -p .staged/{bin,include/openssl,lib/{ossl-modules,pkgconfig},ssl} &&
        cp apps/openssl .staged/bin &&
        cp include/openssl/*.h .staged/include/openssl &&
        cp -P lib{crypto,ssl}.so{,.*[0-9]} libcrypto.a .staged/lib &&
        cp providers/legacy.so .staged/lib/ossl-modules &&
        cp "$PC_FOLDER"/*.pc .staged/lib/pkgconfig &&
        cp apps/openssl.cnf .staged/ssl &&
        sync_files .staged "$PREFIX" && rm -rf .staged
}

source_path=$("$ROOT/scripts/fetch-openssl.sh")
lock "$NAME"

identity="$(source_identity "$source_path") ${FLAGS[*]} ${CC:-} ${CFLAGS:-}"
if ! stamped unpacked "$identity"; then
    step "$NAME-unpack" "Unpacking ${source_path##*/} for ${PREFIX#"$ROOT"/}" unpack "$source_path"
    stamp unpacked "$identity"
fi
version=$(supported_version "$TREE")
[[ $version == "$OPENSSL_SERIES".* ]] ||
    die "the source is OpenSSL $version; choose its series with: ./run --openssl ${version%.*}"
[[ $NAME == stock ]] || say "Using OpenSSL $version"
cd "$TREE"

# Configure's result depends on the layout, and the libraries on the contents.
layout=stock contents=stock
if [[ $NAME == openssl ]]; then
    (
        lock cmake
        "$ROOT/scripts/patch-tree.sh" "$TREE" >/dev/null
    )
    layout=$(find crypto/ec/ecjet \( -name build.info -o -name '.ecjet-*' \) | sort | xargs cat | sha256sum)
    contents=$layout$(cd crypto/ec/ecjet && xargs -d '\n' stat -c %y <.ecjet-files | sha256sum)
fi

if ! stamped configured "$layout"; then
    rm -f "$STAMPS/configured" "$STAMPS/installed"
    step "$NAME-configure" "Configuring OpenSSL $version for ${PREFIX#"$ROOT"/}" configure
    stamp configured "$layout"
fi
if ! stamped installed "$contents" || [[ ! -x $PREFIX/bin/openssl ]]; then
    step "$NAME-make" "Compiling ${PREFIX#"$ROOT"/} (minutes, the first time)" compile
    step "$NAME-install" "Installing ${PREFIX#"$ROOT"/}" install_changed_files
    stamp installed "$contents"
fi
