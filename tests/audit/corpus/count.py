"""Prints the tables of docs/performance.md. Fails if the audit misses one of its goals."""

import argparse
import collections
import fnmatch
import json
import os
import subprocess
import sys
from pathlib import Path

import debian
import too_new

MOST_UNPROVEN = 0.03
LEAST_FAILED = 0.9


def verdicts_in(folder: Path, port: debian.Port) -> dict[str, str]:
    """By path: failed, unproven, guarded, or plain for a file with no newer instruction."""
    command = [os.environ["ROOTSMITH"], "audit", "--json", "--target", port.target, str(folder)]
    verdicts = {}
    for file in json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["files"]:
        rules = {each["rule"] for each in file["findings"]}
        notes = {each["rule"] for each in file["notes"]}
        if "machine" not in rules:
            verdicts[os.path.relpath(file["path"], folder)] = (
                "failed" if rules & {"cpu", "cpu-attribute"} else
                "unproven" if "unproven" in notes else
                "guarded" if "cpu-dispatch" in notes else "plain")
    return verdicts


def truly_needs_more(port: debian.Port, path: str) -> bool:
    lines = Path(__file__).with_name("needs-more").read_text().splitlines()
    patterns = [line.split()[0] for line in lines if line and not line.startswith("#")]
    return any(fnmatch.fnmatch(f"{port.name}/{path}", pattern) for pattern in patterns)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def list_files(verdicts: dict[str, str], kinds: set[str]) -> None:
    for path, verdict in verdicts.items():
        if verdict in kinds:
            print(" ", verdict, path)


def count_debian(folder: Path, half: str, ports: list[debian.Port], lists: bool) -> bool:
    print_row("port", "files", "with newer code", "guarded", "unproven", "fail, and need more", "fail wrongly")
    is_met = True
    for port in ports:
        debian.fetch(port, folder / port.name)
        verdicts = verdicts_in(folder / port.name / half, port)
        verdicts |= {path: "needy" for path, it in verdicts.items() if it == "failed" and truly_needs_more(port, path)}
        count = collections.Counter(verdicts.values())
        print_row(port.name, len(verdicts), len(verdicts) - count["plain"], count["guarded"],
                  f"{count['unproven']} ({count['unproven'] / len(verdicts):.1%})", count["needy"], count["failed"])
        list_files(verdicts, {"failed", "unproven"} if lists else set())
        is_met &= count["failed"] == 0 and count["unproven"] <= MOST_UNPROVEN * len(verdicts)
    return is_met


def count_too_new(folder: Path, half: str, ports: list[debian.Port], lists: bool) -> bool:
    too_new.build(folder)
    print_row("port", "programs that die", "fail", "unproven", "pass")
    total: collections.Counter[str] = collections.Counter()
    for port in ports:
        if any((folder / port.name / half).glob("*/*")):
            verdicts = verdicts_in(folder / port.name / half, port)
            count = collections.Counter(verdicts.values())
            print_row(port.name, len(verdicts), count["failed"], count["unproven"], count["guarded"] + count["plain"])
            list_files(verdicts, {"unproven", "guarded", "plain"} if lists else set())
            total += count
    return total["guarded"] + total["plain"] == 0 and total["failed"] >= LEAST_FAILED * total.total()


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/audit-corpus")
    parser.add_argument("folder", type=Path)
    parser.add_argument("half", choices=["developed", "counted"])
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--only", default="")
    given = parser.parse_args()
    ports = [port for port in debian.PORTS if not given.only or port.name in given.only.split(",")]
    folder = given.folder.resolve()
    is_met = count_debian(folder, given.half, ports, given.list)
    print()
    return 0 if count_too_new(folder / "too-new", given.half, ports, given.list) and is_met else 1


if __name__ == "__main__":
    sys.exit(main())
