"""Gives /wheel the shared libraries that its policy lacks, and leaves the result in /out.

Each goes to NAME.libs under a name with its hash, as a process loads only one library of a name, and another wheel may
have another. /out/originals has them as they were. The arguments are patterns for the libraries that the policy has.
"""

import fnmatch
import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Optional

FILES = Path("/out/files")
ORIGINALS = Path("/out/originals")
TARGET = Path("/toolchain", os.environ["TARGET"])


def patchelf(*arguments: object) -> list[str]:
    return subprocess.run(["patchelf", *map(str, arguments)], check=True, stdout=subprocess.PIPE,
                          text=True).stdout.splitlines()


def needs_of(file: Path) -> list[str]:
    """Returns the libraries that a dynamically linked file needs, and nothing for any other file."""
    with file.open("rb") as stream:
        if stream.read(4) != b"\177ELF":
            return []
    return subprocess.run(["patchelf", "--print-needed", file], capture_output=True, text=True).stdout.splitlines()


def library_folders(root: Path) -> list[Path]:
    return [root / above / name for above in ("usr", "") for name in (f"lib/{os.environ['MULTIARCH']}", "lib64", "lib")]


def file_to_bundle(name: str) -> Optional[Path]:
    folders = library_folders(Path("/libraries"))
    if not any(fnmatch.fnmatchcase(name, pattern) for pattern in sys.argv[1:]):
        folders += [TARGET / "runtime", *library_folders(TARGET / "sysroot")]
    return next((folder / name for folder in folders if (folder / name).is_file()), None)


def installed_folder(file: Path) -> Optional[str]:
    """Below site-packages. None for a script or data, which pip puts elsewhere."""
    parts = file.relative_to(FILES).parent.parts
    if not parts or not parts[0].endswith(".data"):
        return "/".join((".", *parts))
    return "/".join((".", *parts[2:])) if parts[1:2] in (("platlib",), ("purelib",)) else None


def way_between(file: Path, library: Path) -> str:
    start, end = installed_folder(file), installed_folder(library)
    if file.parent == library.parent:
        return "$ORIGIN"
    if start is None or end is None:
        sys.exit(f"error: {file.relative_to(FILES)} needs {library.name}, and pip installs the two apart. "
                 "Link that library statically, or move the file into the package.")
    return "$ORIGIN/" + os.path.relpath(end, start)


def set_run_path(file: Path, ways: list[str]) -> None:
    """Adds `ways`, and drops each entry that does not start at $ORIGIN, as it leads into the build."""
    old = [entry for entry in "".join(patchelf("--print-rpath", file)).split(":") if entry]
    new = list(dict.fromkeys([entry for entry in old if re.match(r"\$\{?ORIGIN", entry)] + ways))
    if new == old:
        return
    patchelf("--remove-rpath", file)
    # --force-rpath writes DT_RPATH, which the loader searches before LD_LIBRARY_PATH.
    if new:
        patchelf("--force-rpath", "--set-rpath", ":".join(new), file)


def main() -> None:
    shutil.copytree("/wheel", "/out", dirs_exist_ok=True)
    ORIGINALS.mkdir()
    private = FILES / (Path("/wheel/name").read_text().split("-")[0] + ".libs")
    files = sorted(path for path in FILES.rglob("*") if path.is_file())
    held = {file.name: file for file in files}
    # The list grows as libraries are added.
    for file in files:
        needs = needs_of(file)
        for name in needs:
            original = None if name in held else file_to_bundle(name)
            if original:
                stem, dot, rest = name.partition(".")
                digest = hashlib.sha256(original.read_bytes()).hexdigest()[:8]
                held[name] = private / f"{stem}-{digest}{dot}{rest}"
                print("bundling", name, "as", held[name].name)
                private.mkdir(exist_ok=True)
                shutil.copyfile(original, ORIGINALS / name)
                shutil.copyfile(original, held[name])
                held[name].chmod(0o755)
                patchelf("--set-soname", held[name].name, held[name])
                files.append(held[name])
            if name in held and held[name].name != name:
                patchelf("--replace-needed", name, held[name].name, file)
        if needs:
            set_run_path(file, [way_between(file, held[name]) for name in needs if name in held])


main()
