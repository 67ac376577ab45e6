"""Writes /wheel as a .whl file with the tags of /policy, and with the licences of what it holds."""

import base64
import csv
import hashlib
import io
import re
import zipfile
from pathlib import Path


def contents_of(folder: Path, prefix: str = "") -> dict[str, tuple[bytes, int]]:
    return {prefix + str(file.relative_to(folder)): (file.read_bytes(), file.stat().st_mode & 0o755)
            for file in folder.rglob("*") if file.is_file()}


def record_of(files: dict[str, tuple[bytes, int]], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, (content, _) in sorted(files.items()):
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()


def main() -> None:
    *start, pythons, abis, platform = Path("/wheel/name").read_text().removesuffix(".whl").split("-")
    files = contents_of(Path("/wheel/files"))
    info = next(Path("/wheel/files").glob("*.dist-info")).name + "/"
    if platform != "any" or any(content.startswith(b"\177ELF") for content, _ in files.values()):
        platforms = sorted(Path("/policy/tags").read_text().split())
        platform = ".".join(platforms)
        tags = [f"Tag: {python}-{abi}-{each}\n"
                for python in pythons.split(".") for abi in abis.split(".") for each in platforms]
        said = re.sub(r"(?m)^Tag:.*\n?", "", files[info + "WHEEL"][0].decode()).rstrip() + "\n"
        files[info + "WHEEL"] = ((said + "".join(tags)).encode(), 0o644)
        files.update(contents_of(Path("/beside/licences"), info + "licenses/bundled/"))
    files[info + "RECORD"] = (record_of(files, info + "RECORD"), 0o644)

    with zipfile.ZipFile(Path("/out", "-".join([*start, pythons, abis, platform]) + ".whl"), "w") as wheel:
        # The format asks for the metadata last.
        for name in sorted(files, key=lambda name: (name.startswith(info), name == info + "RECORD", name)):
            member = zipfile.ZipInfo(name, (2000, 1, 1, 0, 0, 0))
            member.external_attr = (0o100000 | files[name][1]) << 16
            wheel.writestr(member, files[name][0], zipfile.ZIP_DEFLATED)


main()
