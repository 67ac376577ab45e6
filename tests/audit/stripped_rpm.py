"""Writes an RPM whose payload has only file numbers, as format 6 has. Debian 12's rpm does so only past 4 GiB.

Usage: stripped_rpm.py FOLDER OUT [FAULT]. A file named *.ghost is listed and left out. FAULT is "lacking" or "unlisted".
"""

import lzma
import os
import stat
import struct
import sys
from pathlib import Path
from typing import Sequence, Union

Values = Sequence[Union[int, str]]
TYPES = {"H": 3, "I": 4, "Q": 5, "text": 6, "texts": 8}


def padded(data: bytes, unit: int) -> bytes:
    return data.ljust(-(-len(data) // unit) * unit, b"\0")


def table(tags: dict[int, tuple[str, Values]]) -> bytes:
    index = values = b""
    for tag, (form, items) in sorted(tags.items()):
        values = padded(values, 1 if form.startswith("text") else struct.calcsize(form))
        index += struct.pack(">IIII", tag, TYPES[form], len(values), len(items))
        for item in items:
            values += item.encode() + b"\0" if isinstance(item, str) else struct.pack(">" + form, item)
    return struct.pack(">IIII", 0x8EADE801, 0, len(tags), len(values)) + index + values


def content(path: Path) -> bytes:
    return os.readlink(path).encode() if path.is_symlink() else b"" if path.is_dir() else path.read_bytes()


def payload(paths: list[Path], fault: str) -> bytes:
    groups: dict[int, list[int]] = {}
    for number, path in enumerate(paths):
        if path.suffix != ".ghost":
            groups.setdefault(path.lstat().st_ino, []).append(number)
    # This follows rpm's order: hard links come last, and only the last name of each file carries the content.
    members = [(number, content(paths[number]) if number == group[-1] else b"")
               for group in sorted(groups.values(), key=len) for number in group]
    members = members[1:] if fault == "lacking" else members + [(len(paths), b"")] if fault == "unlisted" else members
    archive = b"".join(padded(b"07070X%08x" % number, 4) + padded(data, 4) for number, data in members)
    return archive + padded(b"070701" + b"0" * 88 + b"0000000b" + b"0" * 8 + b"TRAILER!!!\0", 4)


def main() -> None:
    root = Path(sys.argv[1])
    paths = sorted(root.rglob("*"))
    inodes = [path.lstat().st_ino for path in paths]
    header = table({
        1000: ("text", ["app"]),
        1022: ("text", ["x86_64"]),
        1030: ("H", [path.lstat().st_mode for path in paths]),
        1036: ("texts", [os.readlink(path) if stat.S_ISLNK(path.lstat().st_mode) else "" for path in paths]),
        1037: ("I", [64 if path.suffix == ".ghost" else 0 for path in paths]),
        1095: ("I", [1] * len(paths)),
        1096: ("I", [inodes.index(inode) + 1 for inode in inodes]),
        1116: ("I", range(len(paths))),
        1117: ("texts", [path.name for path in paths]),
        1118: ("texts", [f"/{path.relative_to(root)}".removesuffix(path.name) for path in paths]),
        5008: ("Q", [len(content(path)) for path in paths]),
        5114: ("I", [6]),
    })
    lead = b"\xed\xab\xee\xdb\x04".ljust(96, b"\0")
    signatures = padded(table({273: ("text", ["none"])}), 8)
    Path(sys.argv[2]).write_bytes(lead + signatures + header + lzma.compress(payload(paths, "".join(sys.argv[3:]))))


main()
