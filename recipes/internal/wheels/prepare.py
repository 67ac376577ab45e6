"""Makes /tree, a Python with conda's packages merely unpacked, ready to run at /opt/python."""

import configparser
import json
import os
import py_compile
import re
import shutil
import sys
import warnings
from pathlib import Path

PREFIX = Path("/opt/python")
OUT = Path("/out")
NAME = "python%d.%d" % sys.version_info[:2]
LIBRARY = OUT / "lib" / NAME


def write_program(path: Path, text: bytes) -> None:
    path.unlink(missing_ok=True)
    path.write_bytes(text)
    path.chmod(0o755)


def install_pure_packages() -> None:
    """conda's installer would place these, and write their commands."""
    first_line = f"#!{PREFIX}/bin/{NAME}\n".encode()
    for listed in sorted(OUT.glob("site-packages/*-info/entry_points.txt")):
        points = configparser.ConfigParser(delimiters="=", interpolation=None, strict=False)
        setattr(points, "optionxform", str)
        points.read(listed)
        for name, target in points.items("console_scripts") if "console_scripts" in points else []:
            module, _, function = re.sub(r"\[.*|\s", "", target).partition(":")
            call = f"import importlib, sys\nsys.exit(importlib.import_module({module!r}).{function}())\n"
            write_program(OUT / "bin" / name, first_line + call.encode())
    for script in sorted(OUT.glob("python-scripts/*")):
        write_program(OUT / "bin" / script.name, re.sub(rb"\A#!.*python.*\n", first_line, script.read_bytes()))
    shutil.copytree(OUT / "site-packages", LIBRARY / "site-packages", symlinks=True, dirs_exist_ok=True)
    shutil.rmtree(OUT / "site-packages")


def make_numpy_headers_portable() -> None:
    """NumPy records the sizes of C's types on the machine that built it. Have the target's compiler supply them.

    The table lists the sizes that differ between Linux targets. NumPy takes the byte order from the target's libc.
    """
    sizes = json.loads(Path("/recipe/numpy-sizes.json").read_text())
    for header in LIBRARY.glob("site-packages/numpy/**/_numpyconfig.h"):
        text = header.read_text()
        for name, size in sizes.items():
            text = re.sub(rf"(?m)^#define {name} .*", f"#define {name} {size}", text)
        header.write_text(text)


def compile_modules() -> None:
    """The folder is read-only when it is used, and compiling under QEMU is slow."""
    warnings.simplefilter("ignore")
    for source in sorted(LIBRARY.rglob("*.py")):
        below = source.relative_to(OUT)
        compiled = source.parent / "__pycache__" / f"{source.stem}.{sys.implementation.cache_tag}.pyc"
        if compiled.exists() and not source.name.startswith("_sysconfigdata"):
            # The flag that has Python trust it, whatever the time of its source.
            with compiled.open("r+b") as file:
                file.seek(4)
                file.write(b"\1")
        elif not {"test", "tests", "idlelib"} & set(below.parts):
            py_compile.compile(str(source), str(compiled), str(PREFIX / below), quiet=2,
                               invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)


def start_under_emulator(triple: str) -> None:
    """Puts a script in the place of the interpreter."""
    (OUT / "bin" / NAME).rename(OUT / "bin" / f"{NAME}-itself")
    itself = PREFIX / "bin" / f"{NAME}-itself"
    cpu = os.environ.get("PYTHON_CPU")
    # The kernel may take conda's interpreter for this machine's, so sys.executable must lead through here too.
    # On the targets that have our own, pip reads that file's ELF header.
    name = '"$0"' if (OUT / "lib" / "libgcc_s.so.1").exists() else itself
    lines = ["#!/bin/sh", f'export QEMU_CPU="${{QEMU_CPU:-{cpu}}}"' if cpu else "",
             f'exec {triple}-run -0 {name} -- {itself} "$@"\n']
    write_program(OUT / "bin" / NAME, "\n".join(lines).encode())


shutil.copytree("/tree", OUT, symlinks=True, dirs_exist_ok=True)
install_pure_packages()
make_numpy_headers_portable()
compile_modules()
if "TARGET" in os.environ:
    start_under_emulator(os.environ["TARGET"])
