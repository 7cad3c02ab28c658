"""Fails if CUDA or CCCL removed or changed a public name that the polyfill does not restore and
unrestored.toml does not list, or if the tables in docs/polyfill-names.md are out of date."""

import argparse
import difflib
import itertools
import re
import sys
import tomllib
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypedDict

from losses import Toolkit, api_losses, cccl_losses

HERE = Path(__file__).resolve().parent
PAGE = HERE.parents[1] / "docs/polyfill-names.md"
MARK = "<!-- tools/completeness/check.py writes the rest. -->\n"

# The first that fits counts.
KINDS = {
    "Headers": r"<",
    "`cudaDeviceProp`": r"cudaDeviceProp::",
    "Runtime API": r"cuda[A-Z]",
    "cuFFT": r"(?i)cufft",
    "CUB": r"cub::|CUB_",
    "Thrust": r"thrust::|THRUST_",
    "libcu++": r"cuda::|nv::",
    "Driver API": r"",
}


class Entry(TypedDict):
    names: list[str]
    reason: str
    edit: str


def code(names: list[str]) -> str:
    """Lists the names, with a scope that repeats left out."""
    shown, scope = [], ""
    for name in names:
        own_scope, _, last = name.rpartition("::")
        shown.append(f"`{last if own_scope == scope else name}`")
        scope = own_scope
    return ", ".join(shown)


def tables(entries: list[Entry], restored: set[str]) -> str:
    lines = ["", "## What needs an edit", "", "| Names | Why | Edit |", "|---|---|---|"]
    lines += [f"| {code(e['names'])} | {e['reason']} | {e['edit']} |" for e in entries]
    lines += ["", "## What is restored", "", "| Kind | Names |", "|---|---|"]
    by_kind = defaultdict(set)
    for name in restored:
        kind = next(kind for kind, pattern in KINDS.items() if re.match(pattern, name))
        by_kind[kind].add("PFN_*" if name.startswith("PFN_") else name)
    for kind in KINDS:
        names = sorted(by_kind[kind], key=lambda name: name.rpartition("::")[::2])
        lines.append(f"| {kind} | {code(names)} |")
    return "\n".join(lines) + "\n"


def toolkit(text: str) -> Toolkit:
    return tuple(Path(part).resolve(strict=True) for part in text.split(":"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for age in ["old", "new"]:
        about = "include directories, joined by colons: the runtime's, then cuFFT's"
        parser.add_argument(f"--{age}", type=toolkit, nargs="+", required=True, help=about)
        parser.add_argument(f"--{age}-cccl", type=toolkit, required=True, help="from fetch-cub")
    parser.add_argument("--cuda", type=Path, required=True, help="a toolkit's root, for clang")
    parser.add_argument("--write", action="store_true", help="rewrite the tables")
    given = parser.parse_args()

    def losses(polyfill: bool) -> set[str]:
        toolkits = itertools.product(given.old, given.new)
        releases = itertools.product(given.old_cccl, given.new_cccl)
        return set().union(
            *(api_losses(old, new, polyfill) for old, new in toolkits),
            *(cccl_losses(old, new, given.cuda, polyfill) for old, new in releases),
        )

    broken, still_broken = losses(False), losses(True)
    entries: list[Entry] = tomllib.loads((HERE / "unrestored.toml").read_text())["entry"]
    patterns = [pattern for entry in entries for pattern in entry["names"]]
    faults = [
        f"{name} is neither restored nor listed"
        for name in sorted(still_broken)
        if not any(fnmatchcase(name, pattern) for pattern in patterns)
    ]
    faults += [
        f"{pattern} is listed, but nothing of that name is lost"
        for pattern in patterns
        if not any(fnmatchcase(name, pattern) for name in still_broken)
    ]

    page = PAGE.read_text()
    wanted = page[: page.index(MARK)] + MARK + tables(entries, broken - still_broken)
    if given.write:
        PAGE.write_text(wanted)
    elif page != wanted:
        faults += difflib.unified_diff(page.splitlines(), wanted.splitlines(), n=0, lineterm="")
        faults.append(f"{PAGE.name} is out of date: run this with --write")

    restored = len(broken - still_broken)
    print(*faults, f"{restored} names are restored, and {len(still_broken)} are not", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
