#!/bin/sh
# Rebuilds the fixtures that Go cannot write. Needs 7z, zip, GNU tar, xz,
# bzip2, zstd, lz4 and python3. The tests rebuild the contents to compare.
set -eu
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
find "$out" -type f ! -name make.sh -delete

seq -f 'line %g: error' 40 >a.log
mkdir d
echo second >d/b.log
: >empty
ln -s a.log link
seq 1000 | sed 's/.*/the same line over and over/' | awk '{ for (i = 0; i < 6; i++) print }' >long
# Bytes that are dense in the branch opcodes of every filter.
python3 -c '
import sys
sys.stdout.buffer.write(bytes.fromhex("e805000000e9090000000f8402000000") * 20)
opcodes, x = bytes.fromhex("e8e90f8000ff00ffebf0f84801407f9490"), 1
for _ in range(1500):
    x = (x * 1103515245 + 12345) % 2**32
    sys.stdout.buffer.write(bytes([opcodes[(x >> 16) % len(opcodes)]]))' >code

bzip2 <a.log >"$out/a.bz2"
bzip2 <empty >"$out/empty.bz2"
xz -0 <a.log >"$out/a.xz"
xz -0 <empty >"$out/empty.xz"
xz -0 -T2 --block-size=300 -Csha256 <a.log >"$out/blocks.xz"
xz -0 -Ccrc32 <long >"$out/long.xz"
lz4 -q -BX --content-size a.log "$out/a.lz4"
lz4 -q -l <a.log >"$out/legacy.lz4"
lz4 -q -B4 -BD <long >"$out/linked.lz4"
zstd -q <a.log >"$out/a.zst"
for filter in x86 powerpc arm armthumb sparc arm64 delta; do
	xz --$filter --lzma2=preset=0 <code >"$out/code-$filter.xz"
done

for method in LZMA LZMA2 PPMd BZip2 Deflate Copy; do
	7z a -bso0 -snl -m0=$method "$out/$method.7z" a.log d empty link
done
7z a -bso0 -snl -ms=off -mhc=off "$out/loose.7z" a.log d empty link
7z a -bso0 -mf=BCJ "$out/code-BCJ.7z" code
7z a -bso0 -mf=BCJ2 "$out/code-BCJ2.7z" code
7z a -bso0 -psecret "$out/locked.7z" a.log
7z a -bso0 "$out/locked.7z" d/b.log
7z a -bso0 -psecret -mhe "$out/hidden.7z" a.log
7z a -bso0 "$out/empty.7z" empty
7z d -bso0 "$out/empty.7z" empty

for method in LZMA BZip2 XZ PPMd; do
	7z a -bso0 -mm=$method "$out/$method.zip" a.log d/b.log
done
zip -qX -fz -y "$out/zip64.zip" a.log d d/b.log empty link
zip -qX -Psecret "$out/locked.zip" a.log
zip -qX "$out/locked.zip" d/b.log

for i in $(seq 0 29); do
	echo "part $i" | dd of=sparse bs=16384 seek="$i" conv=notrunc status=none
done
truncate -s 600000 sparse
archive() { tar --owner=0 --group=0 --numeric-owner -b1 -cf - "$@" | gzip -9; }
archive --format=v7 a.log d empty link >"$out/v7.tgz"
archive -S --format=gnu sparse a.log >"$out/sparse-gnu.tgz"
for version in 0.0 0.1 1.0; do
	archive -S --format=pax --sparse-version=$version sparse a.log >"$out/sparse-$version.tgz"
done
