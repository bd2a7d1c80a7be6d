#!/bin/sh
# Rebuilds the fixtures that Go cannot write. Needs 7z, zip, GNU tar, xz,
# bzip2, zstd, lz4, lzip, compress, brotli, gcab, cpio, ar, dpkg-deb, rpmbuild,
# wixl, cabextract, bsdtar and python3. The tests rebuild the contents to compare.
set -eu
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
find "$out" -type f ! -name make.sh ! -name forge.py -delete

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

# Repeats that lie further apart than Deflate's window, among bytes like code.
cat code a.log >mixed
head -c 40000 long >>mixed
cat code long code >>mixed

lzip <a.log >"$out/a.lz"
xz -0 -Flzma <a.log >"$out/a.lzma"
brotli <a.log >"$out/a.br"
compress <a.log >"$out/a.Z"
seq -f 'line %g: error' 6000 | compress -b10 >"$out/cleared.Z"
compress <mixed >"$out/mixed.Z"
7z a -bso0 -mm=Deflate64 "$out/Deflate64.zip" a.log d/b.log
7z a -bso0 -snl -m0=Deflate64 "$out/Deflate64.7z" a.log d empty link
7z a -bso0 -mx9 -mm=Deflate64 "$out/mixed.zip" mixed
gcab -c "$out/stored.cab" a.log d/b.log empty
gcab -cz "$out/mszip.cab" a.log d/b.log empty
gcab -cz "$out/mixed.cab" mixed

for form in bin odc newc crc; do
	printf '%s\n' a.log d d/b.log empty link | cpio --quiet -o -R0:0 -H $form -C 4 >"$out/$form.cpio"
done
ln a.log hard
printf '%s\n' a.log hard d/b.log | cpio --quiet -o -R0:0 -H newc >"$out/linked.cpio"
cp d/b.log a-name-of-more-than-16-bytes
ar rcD "$out/gnu.a" a.log a-name-of-more-than-16-bytes empty
bsdtar -cf "$out/bsd.a" --format=arbsd a.log a-name-of-more-than-16-bytes empty
mkdir -p package/DEBIAN
cp a.log package
printf '%s\n' 'Package: a' 'Version: 1' 'Architecture: all' 'Maintainer: none' 'Description: none' >package/DEBIAN/control
dpkg-deb --root-owner-group -Zxz -z0 -b package "$out/a.deb" >/dev/null
printf '%s\n' 'Name: a' 'Version: 1' 'Release: 1' 'Summary: none' 'License: none' 'BuildArch: noarch' '%description' 'in the header' \
	'%install' "cp $work/a.log %{buildroot}" '%files' /a.log >a.spec
rpmbuild --quiet -bb -D "_topdir $work/rpm" -D '_buildhost none' -D '__gpg_reserved_space 0' a.spec
cp rpm/RPMS/noarch/*.rpm "$out/a.rpm"
cat >a.wxs <<'END'
<Wix xmlns="http://schemas.microsoft.com/wix/2006/wi">
<Product Id="*" Name="a" Language="1033" Version="1" Manufacturer="none" UpgradeCode="00000000-0000-0000-0000-000000000001">
<Package Compressed="yes"/><Media Id="1" Cabinet="data.cab" EmbedCab="yes"/>
<Directory Id="TARGETDIR" Name="SourceDir"><Component Id="c" Guid="*"><File Id="a.log" Source="a.log"/></Component></Directory>
<Feature Id="f"><ComponentRef Id="c"/></Feature></Product></Wix>
END
wixl -o "$out/a.msi" a.wxs

7z a -bso0 -v150b "$out/set.7z" a.log d/b.log
7z a -bso0 -v150b "$out/cut.zip" a.log d/b.log
# zip makes no volume smaller than 64 KiB, so these are kept in one archive.
zip -qX -0 -s 64k set.zip a.log long d/b.log
zip -qX -0 -fz -s 64k wide.zip a.log long d/b.log
archive set.z* wide.z* >"$out/zip-sets.tgz"

python3 "$out/forge.py" "$out"
cabextract -qt "$out/lzx.cab" "$out/folders.cab" "$out/set1.cab" >/dev/null
cabextract -qp "$out/lzx.cab" | cmp - mixed
cat a.log d/b.log >both
for name in v4 v5; do bsdtar -xOf "$out/$name.rar" a.log d/b.log | cmp - both; done
for name in set.part1 old; do 7z e -so "$out/$name.rar" | cmp - both; done
cat d/b.log >>both
bsdtar -xOf "$out/solid.rar" | cmp - both
