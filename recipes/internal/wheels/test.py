"""Runs on the target's Python: has pip install /wheel, and runs the argument, if that is a command."""

import _imp
import os
import site
import subprocess
import sys
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from pathlib import Path, PurePath

PROGRAMS = "/opt/python/bin"


def load(module: Path) -> None:
    """Binds all its symbols. It calls nothing, as no module has this name."""
    try:
        _imp.create_dynamic(ModuleSpec("rootsmith_none", None, origin=str(module)))
    except ImportError as error:
        if "export function" not in str(error):
            sys.exit(f"error: {module.name} does not load on the target: {error}")


def hide_packages_of_source(members: list[PurePath]) -> None:
    """Keeps the test from importing the source's packages. A folder with no __init__.py yields to the wheel's."""
    for member in members:
        if member.parts[1:] == ("__init__.py",) and member.parts[0] not in ("test", "tests"):
            twin = member
        elif len(member.parts) == 1 and member.suffix == ".so":
            twin = PurePath(member.name.split(".")[0] + ".py")
        else:
            continue
        for above in (".", "src", "lib", "python"):
            Path(above, twin).unlink(missing_ok=True)


def main() -> None:
    command = sys.argv[1]
    wheel = next(Path("/wheel").iterdir())
    os.environ["PATH"] = f"{site.getuserbase()}/bin:{PROGRAMS}:{os.environ['PATH']}"
    os.environ["ROOTSMITH_SOURCE"] = os.getcwd()
    pip = [f"{PROGRAMS}/python3", "-m", "pip", "--disable-pip-version-check", "--no-cache-dir", "install", "--user",
           "--no-index", "--no-deps", "--no-compile", "--ignore-installed", str(wheel)]
    if subprocess.run(pip, cwd="/", env={**os.environ, "PIP_ROOT_USER_ACTION": "ignore"}).returncode != 0:
        sys.exit(f"error: pip cannot install {wheel.name} on the target")

    members = [PurePath(name) for name in zipfile.ZipFile(wheel).namelist()]
    for member in members:
        if ".cpython-" in member.name and member.suffix == ".so" and not member.name.endswith(EXTENSION_SUFFIXES[0]):
            sys.exit(f"error: the target's Python would not find {member}, as it looks for {EXTENSION_SUFFIXES[0]}")
    if command:
        hide_packages_of_source(members)
        os.execv("/bin/sh", ["sh", "-ec", command])
    for module in sorted(Path(site.getusersitepackages()).rglob("*.so")):
        if b"PyInit_" in module.read_bytes():
            load(module)


main()
