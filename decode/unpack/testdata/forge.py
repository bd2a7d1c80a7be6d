#!/usr/bin/env python3
"""Writes the fixtures that no free tool can: LZX, split cabinets and RAR.

usage: forge.py OUT [SEED]

make.sh runs it among the files to pack, and has other readers check the result.
"""
import heapq
import random
import struct
import sys
import zlib
from collections import Counter
from pathlib import Path

FRAME = 32768


class Bits:
    """Collects bits, highest first."""

    def __init__(self):
        self.text = ""

    def put(self, value, width):
        if width:
            self.text += format(value, f"0{width}b")

    def take(self, unit):
        text, self.text = self.text + "0" * (-len(self.text) % unit), ""
        return b"".join(int(text[i:i + unit], 2).to_bytes(unit // 8, "little") for i in range(0, len(text), unit))


def code_lengths(symbols, size, limit):
    counts = Counter(symbols) + Counter([0, 1])  # a code needs two symbols to be complete
    while True:
        lengths, heap = [0] * size, sorted((n, [s]) for s, n in counts.items())
        while len(heap) > 1:
            (m, a), (n, b) = heapq.heappop(heap), heapq.heappop(heap)
            for s in a + b:
                lengths[s] += 1
            heapq.heappush(heap, (m + n, a + b))
        if max(lengths) <= limit:
            return lengths
        counts = {s: n // 2 + 1 for s, n in counts.items()}


def codes(lengths):
    table, code = {}, 0
    for length in range(1, 17):
        for symbol in (s for s, n in enumerate(lengths) if n == length):
            table[symbol], code = (code, length), code + 1
        code <<= 1
    return table


def absolute_calls(data, file_size):
    out = bytearray(data)
    for start in range(0, len(out), FRAME):
        i = start
        while i < min(start + FRAME, len(out)) - 10:
            if out[i] == 0xE8:
                (relative,) = struct.unpack_from("<i", out, i + 1)
                if -i <= relative < file_size:
                    struct.pack_into("<i", out, i + 1, relative + i if relative < file_size - i else relative - file_size)
                i += 4
            i += 1
    return bytes(out)


class LZX:
    """Compresses with every kind of block in turn, at random sizes."""

    def __init__(self, data, log, rng):
        self.data, self.window, self.rng = absolute_calls(data, 12_000_000), 1 << log, rng
        self.bases = [0]
        while self.bases[-1] < self.window:
            self.bases.append(self.bases[-1] + (1 << self.extra(len(self.bases) - 1)))
        self.main, self.lengths = [0] * (256 + 8 * (len(self.bases) - 1)), [0] * 249
        self.bits, self.frames, self.pending = Bits(), [], b""
        self.pos, self.recent, self.seen = 0, [1, 1, 1], {}

    @staticmethod
    def extra(slot):
        return min(max(slot // 2 - 1, 0), 17)

    def blocks(self):
        self.bits.put(1, 1)
        self.bits.put(12_000_000, 32)
        kind = self.rng.randrange(3)
        while self.pos < len(self.data):
            kind = kind % 3 + 1
            size = min(self.rng.randint(1, 60 if kind == 3 else 30000), len(self.data) - self.pos)
            self.bits.put(kind, 3)
            self.bits.put(size, 24)
            self.stored(size) if kind == 3 else self.coded(size, kind == 2)
        return self.frames

    def advance(self, n):
        self.pos += n
        if self.pos % FRAME == 0 or self.pos == len(self.data):
            self.frames.append((self.pending + self.bits.take(16), (self.pos - 1) % FRAME + 1))
            self.pending = b""

    def stored(self, size):
        self.bits.put(0, 1)
        self.pending += self.bits.take(16) + struct.pack("<3I", *self.recent)
        for _ in range(size):
            self.pending += self.data[self.pos:self.pos + 1]
            self.advance(1)
        self.pending += bytes(size % 2)

    def tokens(self, size):
        """Yields a main symbol, a length, and the rest of a distance."""
        data, pos = self.data, self.pos
        while pos < self.pos + size:
            room = min(257, self.pos + size - pos, FRAME - pos % FRAME)
            length, distance = 1, 0
            for d in self.recent + [pos - self.seen.get(data[pos:pos + 4], pos)]:
                n = 0
                while 0 < d <= min(pos, self.window - 3) and n < room and data[pos + n] == data[pos + n - d]:
                    n += 1
                if n > length:
                    length, distance = n, d
            self.seen[data[pos:pos + 4]] = pos
            if not distance:
                yield data[pos], 1, 0
            elif distance in self.recent:
                slot = self.recent.index(distance)
                self.recent[0], self.recent[slot] = distance, self.recent[0]
                yield 256 + 8 * slot + min(length - 2, 7), length, 0
            else:
                slot = max(s for s, base in enumerate(self.bases) if base <= distance + 2)
                self.recent = [distance] + self.recent[:2]
                yield 256 + 8 * slot + min(length - 2, 7), length, distance + 2 - self.bases[slot]
            pos += length

    def coded(self, size, aligned):
        tokens = list(self.tokens(size))
        low = code_lengths([rest & 7 for _, _, rest in tokens], 8, 7)
        main = code_lengths([symbol for symbol, _, _ in tokens] + [0xE8], len(self.main), 16)
        lengths = code_lengths([n - 9 for _, n, _ in tokens if n >= 9], 249, 16)
        for n in low if aligned else []:
            self.bits.put(n, 3)
        self.changes(self.main[:256], main[:256])
        self.changes(self.main[256:], main[256:])
        self.changes(self.lengths, lengths)
        self.main, self.lengths = main, lengths
        main, lengths, low = codes(main), codes(lengths), codes(low)
        for symbol, length, rest in tokens:
            self.bits.put(*main[symbol])
            if length >= 9:
                self.bits.put(*lengths[length - 9])
            extra = self.extra((symbol - 256) // 8)
            if aligned and extra >= 3:
                self.bits.put(rest >> 3, extra - 3)
                self.bits.put(*low[rest & 7])
            else:
                self.bits.put(rest, extra)
            self.advance(length)

    def changes(self, old, new):
        steps, i = [], 0
        while i < len(new):
            run = next((j for j in range(i, len(new)) if new[j] != new[i]), len(new)) - i
            change = ((old[i] - new[i]) % 17, 0, 0)
            if new[i] == 0 and run >= 4:
                run = min(run, 51)
                steps.append((18, run - 20, 5) if run >= 20 else (17, run - 4, 4))
            elif run >= 4:
                run = min(run, 5)
                steps += [(19, run - 4, 1), change]
            else:
                run = 1
                steps.append(change)
            i += run
        lengths = code_lengths([symbol for symbol, _, _ in steps], 20, 15)
        for n in lengths:
            self.bits.put(n, 4)
        for symbol, value, width in steps:
            self.bits.put(*codes(lengths)[symbol])
            self.bits.put(value, width)


def mszip(data):
    for i in range(0, len(data), FRAME):
        packer = zlib.compressobj(9, wbits=-15, zdict=data[max(i - FRAME, 0):i])
        yield b"CK" + packer.compress(data[i:i + FRAME]) + packer.flush(), len(data[i:i + FRAME])


def cabinet(folders, files, number=0, previous=b"", following=b"", reserve=0):
    """Folders are (method, blocks), and files (name, size, offset, folder)."""
    links = b"".join(name + b"\0disk\0" for name in (previous, following) if name)
    links = (struct.pack("<HBB", reserve, reserve, reserve) + bytes(reserve) if reserve else b"") + links
    table = b"".join(struct.pack("<IIHHHH", size, offset, folder, 33, 0, 32) + name + b"\0" for name, size, offset, folder in files)
    table_at = 36 + len(links) + (8 + reserve) * len(folders)
    records = data = b""
    for method, blocks in folders:
        records += struct.pack("<IHH", table_at + len(table) + len(data), len(blocks), method) + bytes(reserve)
        for stored, size in blocks:
            sizes, total = struct.pack("<HH", len(stored), size), 0
            for i in range(0, len(stored), 4):
                total ^= int.from_bytes(stored[i:i + 4], "little" if i + 4 <= len(stored) else "big")
            data += struct.pack("<I", total ^ int.from_bytes(sizes, "little")) + sizes + bytes(reserve) + stored
    flags = bool(previous) | bool(following) << 1 | bool(reserve) << 2
    return struct.pack("<4s5I2B5H", b"MSCF", 0, table_at + len(table) + len(data), 0, table_at, 0, 3, 1,
                       len(folders), len(files), flags, 7, number) + links + records + table + data


def cabinets(out, rng):
    a, b, long, mixed = (Path(name).read_bytes() for name in ("a.log", "d/b.log", "long", "mixed"))
    log = rng.randint(15, 21) if len(sys.argv) > 2 else 15
    (out / "lzx.cab").write_bytes(cabinet([(3 | log << 8, LZX(mixed, log, rng).blocks())], [(b"mixed", len(mixed), 0, 0)]))
    folders = [(3 | 16 << 8, LZX(a, 16, rng).blocks()), (1, list(mszip(b)))]
    files = [(b"a.log", len(a), 0, 0), (b"d\\b.log", len(b), 0, 1), (b"empty", 0, len(b), 1)]
    (out / "folders.cab").write_bytes(cabinet(folders, files, reserve=4))
    (out / "quantum.cab").write_bytes(cabinet([(2 | 18 << 8, [(b"?", len(a))]), folders[1]], files))
    oem = "отчёты\\отчёт за январь.txt".encode("cp866")
    (out / "cp866.cab").write_bytes(cabinet(folders[1:], [(oem, len(b), 0, 0)]))
    # The file "long" runs through three cabinets, and each cut is inside a block.
    blocks, spanning = list(mszip(a + long + a)), (b"long", len(long), len(a))
    parts = [[blocks[0], (blocks[1][0][:9], 0)], [(blocks[1][0][9:], blocks[1][1]), (blocks[2][0][:9], 0)], [(blocks[2][0][9:], blocks[2][1])] + blocks[3:]]
    (out / "set1.cab").write_bytes(cabinet([(1, parts[0])], [files[0], spanning + (0xFFFE,)], 0, following=b"SET2.CAB"))
    (out / "set2.cab").write_bytes(cabinet([(1, parts[1])], [spanning + (0xFFFF,)], 1, b"set1.cab", b"set3.cab"))
    last = [spanning + (0xFFFD,), (b"again.log", len(a), len(a) + len(long), 0), files[1]]
    (out / "set3.cab").write_bytes(cabinet([(1, parts[2]), folders[1]], last, 2, b"set2.cab"))


def number(n):
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + number(n >> 7)


def header5(*fields, tail=b""):
    body = b"".join(map(number, fields)) + tail
    body = number(len(body)) + body
    return struct.pack("<I", zlib.crc32(body)) + body


def file5(name, data, stored=None, coding=0, split=0, extra=b"", mode=0o100644, checked=None):
    stored = data if stored is None else stored
    tail = struct.pack("<I", zlib.crc32(checked or data)) + number(coding) + number(1) + number(len(name)) + name + extra
    sizes = [len(extra)] * bool(extra) + [len(stored)]
    return header5(2, 2 | bool(extra) | split, *sizes, 4 | (mode >> 12 == 4), len(data), mode, tail=tail) + stored


def rar5(*files, flags=0, volume=0, more=0):
    return b"Rar!\x1a\7\1\0" + header5(1, 0, flags | 2 * bool(volume), *[volume] * bool(volume)) + b"".join(files) + header5(5, 0, more)


def pack5(symbols):
    """Codes literals, and symbol 267, which here copies 7 bytes from 7 back."""
    main, bits = code_lengths(symbols, 306, 15), Bits()
    for n in [4] * 16 + [0] * 4 + main + [6] * 64 + [4] * 16 + [0] * 44:
        bits.put(n, 4)
    for symbol in symbols:
        bits.put(*codes(main)[symbol])
        bits.put(5 << 1, 7 * (symbol == 267))
    flags = 0xC8 | (len(bits.text) - 1) % 8
    body = bits.take(8)
    size = struct.pack("<H", len(body))
    return bytes([flags, 0x5A ^ flags ^ size[0] ^ size[1]]) + size + body


def header4(kind, flags, body):
    body = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
    return struct.pack("<H", zlib.crc32(body) & 0xFFFF) + body


def file4(name, data, stored=None, flags=0, checked=None):
    stored = data if stored is None else stored
    fields = struct.pack("<IIBIIBBHI", len(stored), len(data), 2, zlib.crc32(checked or data), 33 << 16, 29, 0x30, len(name), 32)
    return header4(0x74, 0x8000 | flags, fields + name) + stored


def rar4(*files, flags=0, more=0):
    return b"Rar!\x1a\7\0" + header4(0x73, flags, bytes(6)) + b"".join(files) + header4(0x7B, more, b"")


def rars(out):
    a, b = Path("a.log").read_bytes(), Path("d/b.log").read_bytes()
    packed, solid = 3 << 7 | 3 << 10, 0x40  # a window of 1 MiB
    link = lambda kind: b"\x09\5" + bytes([kind, 0, 5]) + b"a.log"
    written = {
        "v5.rar": rar5(file5(b"a.log", a, pack5(a), packed), file5(b"d", b"", mode=0o40755), file5(b"d/b.log", b),
                       file5(b"empty", b""), file5(b"link", b"", extra=link(1), mode=0o120777)),
        "solid.rar": rar5(file5(b"a.log", a, pack5(a), packed), file5(b"d/b.log", b, pack5(b), packed | solid),
                          file5(b"copy", b, pack5([267]), packed | solid), flags=4),
        "linked.rar": rar5(file5(b"a.log", a), file5(b"hard", b"", extra=link(4))),
        "symlinks.rar": rar5(file5(b"a.log", a), file5(b"windows", b"", extra=link(2)), file5(b"junction", b"", extra=link(3)), file5(b"d/b.log", b)),
        "v4.rar": rar4(file4(b"a.log", a), file4(b"d\\b.log", b), file4(b"empty", b"")),
        "locked.rar": rar4(file4(b"a.log", a, bytes(16), flags=4), file4(b"d\\b.log", b)),
        "hidden.rar": rar4(flags=0x80),
        "sjis.rar": rar4(file4("資料\\予定表と報告書.txt".encode("shift_jis"), b)),
        "set.part1.rar": rar5(file5(b"a.log", a, a[:300], split=16, checked=a[:300]), flags=1, more=1),
        "set.part2.rar": rar5(file5(b"a.log", a, a[300:], split=8), file5(b"d/b.log", b), flags=1, volume=1),
        "old.rar": rar4(file4(b"a.log", a, a[:300], 2, a[:300]), flags=0x101, more=1),
        "old.r00": rar4(file4(b"a.log", a, a[300:], 1), file4(b"d\\b.log", b), flags=1),
    }
    for name, data in written.items():
        (out / name).write_bytes(data)


if __name__ == "__main__":
    cabinets(Path(sys.argv[1]), random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1))
    rars(Path(sys.argv[1]))
