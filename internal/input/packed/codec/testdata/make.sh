#!/bin/sh
# Rebuilds the fixtures. Needs xz, lzip, bzip2, zstd, lz4 and python3. Those named
# long.* all hold one text, and those named short.* its first 1500 bytes.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
python3 -c '
import random, sys
random.seed(1)
words = [bytes(random.choices(b"etaoinshrdlu", k=random.randint(1, 9))) for _ in range(60)]
lines = [b" ".join(random.choices(words, k=random.randint(1, 30))) + b"\n" for _ in range(80)]
out = sys.stdout.buffer
out.write(b"".join(b"-" * n + b"\n" for n in (3, 4, 5, 258, 259, 260)))
out.write(b"".join(random.choices(lines, k=1200)))
out.write(random.randbytes(1000))  # xz stores a block of these as it is
out.write(b"".join(random.choices(lines, k=1200)) + bytes(400000) + b"ab" * 60000)' >"$work/long"
head -c 1500 "$work/long" >"$work/short"
noise=$(python3 -c 'import re, sys; print(re.search(rb"[^a-z \n-]", sys.stdin.buffer.read()).start())' <"$work/long")

for text in long short; do
	bzip2 -1 <"$work/$text" >$text.bz2
	lzip -s 5KiB <"$work/$text" >$text.lz
	xz -F lzma --lzma1=dict=192KiB,lc=1,lp=3,pb=4 <"$work/$text" >$text.lzma
	zstd -q <"$work/$text" >$text.zst
	lz4 -q -B4 -BD <"$work/$text" >$text.lz4
done
xz -T1 --lzma2=dict=4KiB,lc=4,pb=0 <"$work/long" >long.xz
xz -T2 -Ccrc32 --block-size=200000 --block-list="$noise,900,200000" --lzma2=dict=64KiB <"$work/long" >long.blocks.xz
xz -T2 --block-size=300000 --delta=dist=2 --lzma2=dict=8KiB <"$work/long" >long.filtered.xz
xz -T2 -0 --block-size=400 <"$work/short" >short.xz
