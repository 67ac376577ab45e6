"""Has the project's PEP 517 back end build a wheel, and leaves its "name" and "files" in /out.

This Python runs on the build machine. It has the target's headers, and is given the target's build settings, so
that the back end cross-compiles without knowing.
"""

import importlib
import itertools
import json
import os
import runpy
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

OUT = Path("/out")
EARLIER = Path("/earlier")


def serves_later_pythons(name: str) -> bool:
    python, abi = name.split("-")[-3:-1]
    return abi == "abi3" or (abi == "none" and "py3" in python.split("."))


def pose_as_target(machine: str) -> None:
    original = next(Path("/target").glob("*/_sysconfigdata_*.py"))
    settings = runpy.run_path(str(original))["build_time_vars"]
    cc = os.environ["CC"]
    cxx = os.environ.get("CXX", cc)
    flags = "-DNDEBUG -O3 -Wall -fwrapv"
    settings.update(CC=cc, CXX=cxx, LINKCC=cc, AR=os.environ["AR"], CFLAGS=flags, OPT=flags, CPPFLAGS="", LDFLAGS="",
                    LDSHARED=f"{cc} -shared", BLDSHARED=f"{cc} -shared", LDCXXSHARED=f"{cxx} -shared",
                    LIBPC="", LIBPYTHON="", Py_ENABLE_SHARED=0)
    folder = Path("/tmp/target-python")
    folder.mkdir()
    (folder / original.name).write_text(f"build_time_vars = {settings!r}\n")
    sys.path[0] = str(folder)

    def put_first(name: str, *folders: Path) -> None:
        os.environ[name] = ":".join([*map(str, folders), *filter(None, [os.environ.get(name)])])

    put_first("PYTHONPATH", folder)
    put_first("PATH", Path(os.environ["ROOTSMITH_TOOLCHAIN"], "bin"), Path(sys.prefix, "bin"))
    # This finds the .pc files of pybind11 and NumPy. They name only headers, so they serve any target.
    put_first("PKG_CONFIG_PATH", *sorted(Path(sys.prefix, "lib").glob("python3.*/site-packages/*/*/**/pkgconfig")))
    os.environ.update(_PYTHON_SYSCONFIGDATA_NAME=original.stem, _PYTHON_HOST_PLATFORM=f"linux-{machine}")
    # CIBUILDWHEEL tells many projects not to fall back on pure Python.
    defaults = {"PYO3_CROSS_LIB_DIR": str(folder), "SETUPTOOLS_EXT_SUFFIX": settings["EXT_SUFFIX"],
                "SETUPTOOLS_SCM_PRETEND_VERSION": os.environ["ROOTSMITH_VERSION"], "CIBUILDWHEEL": "1"}
    os.environ.update({name: value for name, value in defaults.items() if value and name not in os.environ})
    # setup.py picks its flags by platform.machine(). Meson and CMake are other processes, and see the truth.
    uname = os.uname_result((*os.uname()[:4], machine))
    setattr(os, "uname", lambda: uname)


def is_at_hand(text: str) -> bool:
    from importlib import metadata

    from packaging.requirements import Requirement

    requirement = Requirement(text)
    if requirement.marker and not requirement.marker.evaluate():
        return True
    try:
        return requirement.specifier.contains(metadata.version(requirement.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False


def build(request: dict[str, Any]) -> Path:
    sys.path[:0] = [os.path.abspath(folder) for folder in request["back_end_path"]]
    module, _, attributes = request["back_end"].partition(":")
    back_end: Any = importlib.import_module(module)
    for name in attributes.split(".") if attributes else []:
        back_end = getattr(back_end, name)
    settings = {key: words[0] if len(words) == 1 else words for key, words in request["config_settings"].items()}
    ask: Any = getattr(back_end, "get_requires_for_build_wheel", lambda _: [])
    missing = [text for text in ask(settings or None) if not is_at_hand(text)]
    if missing:
        sys.exit(f"error: the back end also asks for {', '.join(missing)}. "
                 "List that, with the rest of what the build needs, under wheels.requires.")
    return Path("/tmp", back_end.build_wheel("/tmp", settings or None))


def unpack(wheel: Path) -> None:
    (OUT / "name").write_text(wheel.name)
    with zipfile.ZipFile(wheel) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                os.chmod(archive.extract(member, OUT / "files"), 0o755 if member.external_attr >> 16 & 0o100 else 0o644)


def drop_chance_and_time() -> None:
    """maturin's SBOM has a random number and a time. The list of hashes is written again when the wheel is packed."""
    for record in OUT.glob("files/*.dist-info/RECORD"):
        record.unlink()
    for file in OUT.glob("files/*.dist-info/sboms/*.cyclonedx.json"):
        sbom = json.loads(file.read_bytes())
        sbom.pop("serialNumber", None)
        sbom.get("metadata", {}).pop("timestamp", None)
        file.write_text(json.dumps(sbom, indent=2) + "\n")


def main() -> None:
    request = json.loads(sys.argv.pop())
    if EARLIER.exists() and serves_later_pythons((EARLIER / "name").read_text()):
        print((EARLIER / "name").read_text(), "serves this Python too")
        shutil.copy(EARLIER / "name", OUT)
        shutil.copytree(EARLIER / "files", OUT / "files")
        return
    pose_as_target(request["machine"])
    # Back ends build in a temporary folder, whose name gets into __FILE__ and the debug data.
    setattr(tempfile, "_name_sequence", map(str, itertools.count()))
    unpack(build(request))
    drop_chance_and_time()


# A back end may start this file again, as multiprocessing does.
if __name__ == "__main__":
    main()
