"""Real projects, built for too new a CPU. Only those that die of it under QEMU are kept."""

import itertools
import shutil
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

from debian import PORTS, Apt, half_of


@dataclass(frozen=True)
class Project:
    package: str
    sources: str
    arguments: str
    flags: str = ""
    is_for_every_port: bool = True


@dataclass(frozen=True)
class Machine:
    port: str
    compiler: str
    newer: list[str]
    oldest_cpu: str


PROJECTS = [
    Project("bzip2", "blocksort.c huffman.c crctable.c randtable.c *compress.c bzlib.c bzip2.c", "-c TEXT"),
    Project("libdeflate", "lib/*.c lib/*/*.c programs/gzip.c programs/prog_util.c programs/tgetopt.c", "-c TEXT", "-I."),
    Project("libyaml", "src/*.c tests/run-dumper.c", "YAML",
            '-Iinclude -DYAML_VERSION_STRING="0" -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0'),
    Project("libzstd", "lib/common/*.c lib/*compress/*.[cS] lib/dict*/*.c programs/*.c", "-c TEXT", "-DZSTD_NOBENCH", False),
    Project("lua5.4", "src/l[!u]*.c src/lua.c src/lundump.c src/lutf8lib.c", "LUA"),
    Project("lz4", "lib/*.c programs/*.c", "-9 -c TEXT", "-Ilib", False),
    Project("mujs", "js*.c utf*.c regexp.c main.c", "JS", "", False),
    Project("xxhash", "xxhash.c cli/*.c", "-H3 TEXT"),
    Project("zlib", "*.c test/minigzip.c", "-c TEXT", "-I. -DHAVE_UNISTD_H"),
    Project("zopfli", "src/zopfli/*.c", "--i1 -c YAML"),
]
MACHINES = [
    Machine("amd64", "gcc", ["-march=nehalem", "-march=haswell"], "qemu-x86_64-static -cpu qemu64"),
    Machine("arm64", "clang --target=aarch64-linux-gnu", ["-march=armv9-a"],
            "qemu-aarch64-static -cpu cortex-a53 -L /usr/aarch64-linux-gnu"),
    Machine("armhf", "clang --target=arm-linux-gnueabihf -marm -mfpu=vfpv3-d16", ["-mcpu=cortex-a15 -mfpu=neon-vfpv4"],
            "qemu-arm-static -cpu cortex-a8,neon=off -L /usr/arm-linux-gnueabihf"),
    Machine("ppc64el", "clang --target=powerpc64le-linux-gnu", ["-mcpu=power9"],
            "qemu-ppc64le-static -cpu power8 -L /usr/powerpc64le-linux-gnu"),
    Machine("s390x", "clang --target=s390x-linux-gnu -march=z196", ["-march=z15"],
            "qemu-s390x-static -cpu qemu,vx=off,vxeh=off -L /usr/s390x-linux-gnu"),
]
INPUTS = {
    "TEXT": "".join(f"line {i * i % 977} of the text\n" for i in range(3000)),
    "YAML": "a: [1, 2.5, {b: c}]\nd:\n  - 'e f'\n" * 4,
    "LUA": "local t = {} for i = 1, 99 do t[i] = i * 1.5 // 2 end table.sort(t) print(('%g'):format(t[9]):rep(3))",
    "JS": "var t = []; for (var i = 0; i < 99; ++i) t.push(i * 1.5); print(/(\\d+)/.exec(JSON.stringify(t.sort())))",
}
# As main.c numbers them.
TESTS = ["untested", "refuses", "warns", "dispatches"]
FILES_OF_A_PROJECT = 3


def compile_all(command: str, sources: list[Path], tree: Path, folder: Path) -> list[Path]:
    folder.mkdir(exist_ok=True)
    objects = [folder / f"{number}-{source.stem}.o" for number, source in enumerate(sources)]
    for source, made in zip(sources, objects):
        if not made.exists():
            subprocess.run([*command.split(), "-O2", "-w", "-Dmain=project_main", "-c", source, "-o", made], cwd=tree, check=True)
    return objects


class Builder:
    def __init__(self, project: Project, machine: Machine, tree: Path) -> None:
        self.project, self.machine, self.tree = project, machine, tree
        self.sources = sorted({path for pattern in project.sources.split() for path in tree.glob(pattern)})
        self.plain = self.objects_with("")

    def objects_with(self, flags: str) -> list[Path]:
        command = f"{self.machine.compiler} {self.project.flags} {flags}"
        return compile_all(command, self.sources, self.tree, self.tree / (self.machine.port + flags.replace(" ", "")))

    def status_of(self, objects: list[Path], flags: str) -> int:
        link = f"{self.machine.compiler} -O2 {flags}".split()
        subprocess.run([*link, Path(__file__).with_name("main.c"), *objects, "-lm", "-o", "it"], cwd=self.tree, check=True)
        run = f"prlimit --core=0 {self.machine.oldest_cpu} ./it {self.project.arguments}".split()
        return subprocess.run(run, cwd=self.tree, stdin=subprocess.DEVNULL, capture_output=True).returncode

    def dies(self, objects: list[Path], flags: str = "") -> bool:
        return self.status_of(objects, flags) == -signal.SIGILL

    def build(self, folder: Path) -> None:
        if self.status_of(self.plain, "") != 0:
            raise SystemExit(f"{self.project.package} does not run on {self.machine.port}, even when it is built for it.")
        for number, flags in enumerate(self.machine.newer):
            newer = self.objects_with(flags)
            largest = sorted(newer, key=lambda path: -path.stat().st_size)[: 2 * FILES_OF_A_PROJECT]
            mixes = ((one.stem, [one if each.name == one.name else each for each in self.plain]) for one in largest)
            deadly = itertools.islice((mix for mix in mixes if self.dies(mix[1])), FILES_OF_A_PROJECT)
            for turn, (scope, objects) in enumerate([("whole", newer), *deadly]):
                for test, name in enumerate(TESTS):
                    form = ["", "-s", "-s -static", "-no-pie", "-s"][(turn + test + number) % 5]
                    if self.dies(objects, f"-DTEST={test} {form} {flags if scope == 'whole' else ''}"):
                        shutil.copy(self.tree / "it", folder / f"{flags.split()[0].split('=')[1]}-{scope}-{name}{form.replace(' ', '')}")


def build(folder: Path) -> None:
    """Leaves the programs in PORT/HALF/PROJECT."""
    apt = None
    for machine, project in itertools.product(MACHINES, PROJECTS):
        done = folder / machine.port / half_of(project.package) / project.package
        if done.exists() or not (project.is_for_every_port or machine is MACHINES[0]):
            continue
        tree = folder / "sources" / project.package
        if not tree.exists():
            apt = apt or Apt(folder / "apt", PORTS[0], "deb-src")
            if not apt.run(["source", "--download-only", project.package], folder / "apt"):
                raise SystemExit(f"The mirror lacks the source of {project.package}.")
            tree.parent.mkdir(exist_ok=True)
            subprocess.run(["dpkg-source", "-q", "--no-check", "--no-copy", "--skip-patches", "-x",
                            next((folder / "apt").glob(f"{project.package}_*.dsc")), tree], check=True)
        for name, text in INPUTS.items():
            (tree / name).write_text(text)
        made = tree / "made"
        shutil.rmtree(made, ignore_errors=True)
        made.mkdir()
        Builder(project, machine, tree).build(made)
        done.parent.mkdir(parents=True, exist_ok=True)
        made.rename(done)
