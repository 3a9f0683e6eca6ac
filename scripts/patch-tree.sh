#!/usr/bin/env bash
# patch-tree.sh DIR [PATCH OVERLAY]
# Brings the OpenSSL source tree DIR to the state "original + PATCH + OVERLAY", touching only the
# files that differ from it. The tree keeps the applied patch and the overlay's file list, so that a
# later run can take both out again. Hunks are tried on copies: a refusal changes nothing.
source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/openssl-version.sh"

TREE=$1
PATCH=${2:-$ROOT/patches/openssl.patch}
OVERLAY=${3:-$BUILD/cmake/overlay}
FOLDER=crypto/ec/ecjet
APPLIED=$TREE/$FOLDER/.ecjet-patch
FILE_LIST=$TREE/$FOLDER/.ecjet-files

refuse() { die "$*; nothing was changed"; }

# copy_targets PATCH: copies the files that PATCH changes from the tree to the scratch folder.
copy_targets() {
    local file
    sed -nE 's|^\+\+\+ [^/]+/([^[:space:]]+).*|\1|p' "$1" | while read -r file; do
        if [[ -f $TREE/$file ]]; then (cd "$TREE" && cp --parents "$file" "$scratch"); fi
    done
}

# try_patch PATCH [OPTION...]: applies PATCH to the copies, and leaves what patch said in $complaint.
try_patch() {
    complaint=$(patch -d "$scratch" -p1 --force --fuzz=0 --no-backup-if-mismatch --reject-file=- \
        "${@:2}" <"$1" 2>&1)
}

conflict() {
    say "$complaint"
    refuse "$*"
}

patch_copies() {
    copy_targets "$PATCH"
    if [[ -f $APPLIED ]]; then
        copy_targets "$APPLIED"
        # A checkout or an upgrade may have restored the original files around the overlay.
        if try_patch "$APPLIED" --reverse --dry-run || ! try_patch "$APPLIED" --dry-run; then
            try_patch "$APPLIED" --reverse ||
                conflict "$TREE conflicts with ecjet: lines that an earlier run patched have changed"
        fi
    elif try_patch "$PATCH" --reverse --dry-run; then
        return # the hunks were applied by hand
    elif [[ -e $TREE/$FOLDER ]]; then
        refuse "$TREE conflicts with ecjet: it has a $FOLDER that ./run patch did not make"
    fi
    try_patch "$PATCH" || conflict "$TREE conflicts with ecjet's patch"
}

add_overlay_to_copies() {
    mkdir -p "$scratch/$FOLDER"
    cp -RL "$OVERLAY/." "$scratch/$FOLDER"
    cp "$PATCH" "$scratch/$FOLDER/${APPLIED##*/}"
    find "$OVERLAY/" ! -type d -printf '%P\n' | LC_ALL=C sort >"$scratch/$FOLDER/${FILE_LIST##*/}"
}

check_writable() {
    local folder
    while IFS= read -r folder; do
        [[ ! -e $TREE/$folder || -w $TREE/$folder ]] || refuse "$TREE/$folder is not writable"
    done < <(find "$scratch" -type d -printf '%P\n')
}

# Takes out the files named on its input, with the objects and dependency files that OpenSSL's build
# made from them, and then any folder that this has emptied.
retire() (
    cd "$TREE/$FOLDER" || exit
    while IFS= read -r file; do
        name=${file##*/} folder=$(dirname "$file")
        rm -fv -- "$file" "$folder"/libcrypto-{lib,shlib}-"${name%.[cS]}".{o,d,d.tmp}
        [[ $folder == . || ! -d $folder ]] || rmdir -p --ignore-fail-on-non-empty -- "$folder"
    done
)

# Prints each file that it changes. The build products of the files that stay are left alone.
update_tree() {
    if [[ -f $FILE_LIST ]]; then
        LC_ALL=C comm -23 "$FILE_LIST" "$scratch/$FOLDER/${FILE_LIST##*/}" | retire
    fi
    sync_files "$scratch" "$TREE"
}

version=$(supported_version "$TREE")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
patch_copies
add_overlay_to_copies
check_writable
trap '' INT TERM HUP # the tree must not be left half patched
changed=$(update_tree | wc -l)
if ((changed == 0)); then
    echo "OpenSSL $version in $TREE already has this ecjet."
else
    echo "Patched OpenSSL $version in $TREE ($changed files). Run its Configure and make to build it."
fi
