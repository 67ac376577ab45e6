"""Debian's packages and sources, through this machine's apt mirror."""

import hashlib
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Port:
    name: str
    target: str
    suite: str = "bookworm"
    has_all_packages: bool = False


PORTS = [
    Port("amd64", "x86_64", has_all_packages=True),
    Port("arm64", "aarch64", has_all_packages=True),
    Port("armel", "armv5"),
    Port("armhf", "armv7"),
    Port("i386", "i686"),
    Port("ppc64el", "ppc64le"),
    Port("riscv64", "riscv64", "trixie"),
    Port("s390x", "s390x"),
]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def half_of(package: str) -> str:
    return "counted" if hashlib.sha256(package.encode()).digest()[0] % 2 else "developed"


def packages_of(port: Port) -> list[str]:
    text = Path(__file__).with_name("packages").read_text()
    if not port.has_all_packages:
        text = text.partition("[x86-64 and aarch64]")[0]
    return [name for line in text.splitlines() if not line.startswith(("#", "[")) for name in line.split()]


class Apt:
    """An apt of its own, so that this machine's gets no foreign port."""

    def __init__(self, folder: Path, port: Port, kind: str = "deb") -> None:
        mirror = output_of("apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian").split()[0]
        (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
        (folder / "sources.list").write_text(f"{kind} {mirror} {port.suite} main\n")
        settings = {
            "Dir::State": folder,
            "Dir::State::status": "/dev/null",
            "Dir::Cache": folder,
            "Dir::Cache::pkgcache": "pkgcache.bin",
            "Dir::Etc::sourcelist": folder / "sources.list",
            "Dir::Etc::sourceparts": "/dev/null",
            "APT::Architecture": port.name,
            "APT::Architectures": port.name,
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::GzipIndexes": "false",
        }
        self.options = [f"-o{name}={value}" for name, value in settings.items()]
        self.run(["update"], folder)

    def run(self, arguments: list[str], folder: Path) -> bool:
        return subprocess.run(["apt-get", "-qq", *self.options, *arguments], cwd=folder, capture_output=True).returncode == 0


def is_linked(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(18)
    return header.startswith(b"\x7fELF") and sum(header[16:]) in (2, 3)


def fetch(port: Port, folder: Path) -> None:
    """Leaves each package's programs and libraries in HALF/PACKAGE. One that the mirror lacks stays empty."""
    missing = [name for name in packages_of(port) if not (folder / half_of(name) / name).exists()]
    if not missing:
        return
    apt = Apt(folder / "apt", port)
    for name in missing:
        with tempfile.TemporaryDirectory(dir=folder) as temporary:
            work = Path(temporary)
            kept = work / "kept"
            kept.mkdir()
            if apt.run(["download", name], work):
                subprocess.run(["dpkg-deb", "-x", next(work.glob("*.deb")), work / "all"], check=True)
            for path in filter(is_linked, list((work / "all").rglob("*"))):
                place = kept / path.relative_to(work / "all")
                place.parent.mkdir(parents=True, exist_ok=True)
                path.rename(place)
            (folder / half_of(name)).mkdir(exist_ok=True)
            os.rename(kept, folder / half_of(name) / name)
