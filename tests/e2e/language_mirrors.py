"""Writes a sparse registry of crates and a proxy of Go modules, from Debian's -dev packages or folders like theirs.

usage: language_mirrors.py ROOT FOLDER URL
ROOT has usr/share/cargo/registry and usr/share/gocode/src. FOLDER, served at URL, gets "crates" and "go".
Debian has one version of each module, so here each is vN.0.0 and requires nothing. FOLDER/modules lists them.
"""

import gzip
import hashlib
import io
import json
import re
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any, Iterator


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.name != ".cargo-checksum.json")


def dependencies_of(manifest: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for target, tables in [(None, manifest), *manifest.get("target", {}).items()]:
        for kind, key in (("normal", "dependencies"), ("build", "build-dependencies")):
            for name, said in tables.get(key, {}).items():
                said = {"version": said} if isinstance(said, str) else said
                yield {"name": name, "package": said.get("package"), "req": said.get("version", "*"), "kind": kind,
                       "target": target, "features": said.get("features", []), "optional": said.get("optional", False),
                       "default_features": said.get("default-features", said.get("default_features", True))}


def index_path(name: str) -> str:
    above = str(len(name)) if len(name) < 3 else f"3/{name[0]}" if len(name) == 3 else f"{name[:2]}/{name[2:4]}"
    return f"{above}/{name}".lower()


def tar_of(folder: Path, top: str) -> bytes:
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        for file in files_in(folder):
            member = tarfile.TarInfo(f"{top}/{file.relative_to(folder)}")
            member.size, member.mode = file.stat().st_size, file.stat().st_mode & 0o755
            archive.addfile(member, io.BytesIO(file.read_bytes()))
    return tar.getvalue()


def publish_crates(registry: Path, folder: Path, url: str) -> None:
    index: dict[str, str] = {}
    for crate in sorted(registry.glob("*")):
        manifest = tomllib.loads((crate / "Cargo.toml").read_text())
        name, version = manifest["package"]["name"], manifest["package"]["version"]
        packed = gzip.compress(tar_of(crate, f"{name}-{version}"), compresslevel=1, mtime=0)
        write(folder / "api" / name / version / "download", packed)
        entry = {"name": name, "vers": version, "deps": list(dependencies_of(manifest)), "v": 2, "yanked": False,
                 "cksum": hashlib.sha256(packed).hexdigest(), "features": manifest.get("features", {}),
                 "links": manifest["package"].get("links")}
        index[name] = index.get(name, "") + json.dumps(entry) + "\n"
    for name, lines in index.items():
        write(folder / "index" / index_path(name), lines.encode())
    write(folder / "index/config.json", json.dumps({"dl": f"{url}/api"}).encode())


def publish_modules(source: Path, folder: Path) -> Iterator[str]:
    tops = sorted(file.parent for file in source.rglob("go.mod") if "testdata" not in file.parts)
    # Packages that predate Go modules have no go.mod.
    tops += [top for top in sorted(source.glob("github.com/*/*"))
             if not top.is_symlink() and not any(other.is_relative_to(top) for other in tops)]
    for top in tops:
        said = (top / "go.mod").read_text() if (top / "go.mod").exists() else ""
        named = re.search(r'(?m)^module "?([^"\s]+)', said)
        name = named[1] if named else str(top.relative_to(source))
        major = re.search(r"[/.]v(\d+)$", name)
        version = f"v{major[1] if major else 1}.0.0"
        description = "".join([f"module {name}\n", *re.findall(r"(?m)^go .*\n", said)]).encode()
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(f"{name}@{version}/go.mod", description)
            inner = [other for other in tops if other != top and other.is_relative_to(top)]
            for file in files_in(top):
                if file.name != "go.mod" and not any(file.is_relative_to(other) for other in inner):
                    archive.writestr(f"{name}@{version}/{file.relative_to(top)}", file.read_bytes())
        place = folder / re.sub("([A-Z])", r"!\1", name).lower() / "@v"
        write(place / f"{version}.zip", packed.getvalue())
        write(place / f"{version}.mod", description)
        write(place / f"{version}.info", json.dumps({"Version": version}).encode())
        write(place / "list", f"{version}\n".encode())
        yield f"{name}@{version}\n"


root, served = Path(sys.argv[1]), Path(sys.argv[2])
publish_crates(root / "usr/share/cargo/registry", served / "crates", f"{sys.argv[3]}/crates")
write(served / "modules", "".join(publish_modules(root / "usr/share/gocode/src", served / "go")).encode())
