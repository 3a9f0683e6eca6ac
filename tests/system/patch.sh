#!/usr/bin/env bash
# ./run patch is repeatable, upgrades an older ecjet, and leaves a tree that it refuses unchanged.
source "$(dirname "$0")/harness.sh"

PATCH=$ROOT/patches/openssl.patch
TREE="$SCRATCH/open ssl"
FOLDER=$TREE/crypto/ec/ecjet
first_target=$(sed -nE 's|^\+\+\+ [^/]+/([^[:space:]]+).*|\1|p' "$PATCH" | sed -n 1p)
last_target=$(sed -nE 's|^\+\+\+ [^/]+/([^[:space:]]+).*|\1|p' "$PATCH" | tail -n 1)

unpack_openssl original
rm -rf original/{doc,fuzz,test} # most of the bulk, and nothing that the patch needs

fresh_tree() { rm -rf "$TREE" && cp -a original "$TREE"; }
snapshot() { find "$TREE" -printf '%P %y %m %s %T@ %i\n' | sort; }

# leaves_tree_alone STATUS PATTERN
leaves_tree_alone() {
    snapshot >before
    exits "$1" "$ROOT/run" patch "$TREE"
    prints "$2"
    exits 0 diff before <(snapshot)
}

patches_as_expected() {
    exits 0 "$ROOT/run" patch "open ssl"
    prints '^Patched OpenSSL'
    exits 0 diff -r expected "$TREE"
}

scenario "the result is the original, the patch and the overlay, and nothing else"
fresh_tree
exits 0 "$ROOT/run" patch "$TREE"
cp -a original by-hand
exits 0 patch -d by-hand -p1 --no-backup-if-mismatch -i "$PATCH"
cp -R "$BUILD/cmake/overlay" by-hand/crypto/ec/ecjet
exits 0 diff -r -x '.ecjet-*' by-hand "$TREE"
cp -a "$TREE" expected

scenario "a second run changes nothing, not even the staged overlay that others may be reading"
staged=$(stat -c '%i %y' "$BUILD/cmake/overlay")
leaves_tree_alone 0 'already has this ecjet'
exits 0 test "$(stat -c '%i %y' "$BUILD/cmake/overlay")" = "$staged"

scenario "a damaged overlay is repaired, and build products are kept"
echo damage >>"$FOLDER/build.info"
touch "$FOLDER/product.o"
exits 0 "$ROOT/run" patch "$TREE"
exits 0 rm "$FOLDER/product.o"
exits 0 diff -r expected "$TREE"

scenario "a tree whose patched files were restored is patched again"
cp -a original/. "$TREE"
patches_as_expected

scenario "a tree that was patched by hand is adopted"
rm -rf "$TREE" && mv by-hand "$TREE"
patches_as_expected

scenario "an older ecjet's hunks and files are taken out"
fresh_tree
mkdir old-overlay && echo old | tee old-overlay/retired.c >old-overlay/build.info
for file in crypto/mem.c "$first_target"; do
    sed '5a older ecjet' "original/$file" | diff -u --label "a/$file" --label "b/$file" "original/$file" - || true
done >old.patch
exits 0 "$ROOT/scripts/patch-tree.sh" "$TREE" old.patch old-overlay
exits 0 grep -q 'older ecjet' "$TREE/crypto/mem.c"
patches_as_expected

scenario "a patched tree whose hunks were edited is refused"
sed -i 's/ecjet/edited/I' "$TREE/$last_target" "$TREE/$first_target"
leaves_tree_alone 1 'conflicts with ecjet.*nothing was changed'

scenario "a conflict in the last file is refused, though the other hunks apply"
fresh_tree
sed -i 's/$/ /' "$TREE/$last_target"
leaves_tree_alone 1 'conflicts with ecjet.*nothing was changed'

scenario "a hunk that would need fuzz is refused"
fresh_tree
context=$(awk '/^@@/ && !hunks++ { next } hunks == 1 && /^ / { print substr($0, 2); exit }' "$PATCH")
LINE=$context awk '$0 == ENVIRON["LINE"] { $0 = $0 " " } 1' "original/$first_target" >"$TREE/$first_target"
leaves_tree_alone 1 'conflicts with ecjet'

scenario "someone else's crypto/ec/ecjet is refused"
fresh_tree
mkdir "$FOLDER"
leaves_tree_alone 1 'did not make'

scenario "other versions are refused"
fresh_tree
sed -i 's/^MINOR=.*/MINOR=1/' "$TREE/VERSION.dat"
leaves_tree_alone 1 'OpenSSL 3\.1\.[0-9]+ is unsupported'
rm "$TREE/VERSION.dat"
leaves_tree_alone 1 'before 3\.0 is unsupported'

scenario "other folders are refused"
rm "$TREE/Configure"
leaves_tree_alone 1 'not an OpenSSL source tree'
exits 1 "$ROOT/run" patch absent
prints 'absent is not a folder'
exits 2 "$ROOT/run" patch
