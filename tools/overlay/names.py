#!/usr/bin/env python3
"""Derives the overlay's map from CUDA's names to HIP's, and checks it against their headers.

With --write it rewrites include/cudacompat/overlay/names/. Without, it fails if those files differ
from what it derives. Either way it then compiles, for each HIP release, a call of every mapped
function with CUDA's own parameter types.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

import counterparts
import declarations
import hidden
from declarations import Declarations

HERE = Path(__file__).resolve().parent
OVERLAY = HERE.parent.parent / "include/cudacompat/overlay"
CUDA_SOURCE = "#include <cuda_runtime.h>\n#include <cuda.h>\n#include <cuda_profiler_api.h>\n"
HIP_SOURCE = "#include <hip/hip_runtime_api.h>\n#include <hip/library_types.h>\n"
CASTS = {
    "CUdeviceptr": "cudacompat_address",
    "CUdeviceptr *": "cudacompat_address_out",
    "const void *": "cudacompat_source",
}


def written_by_hand() -> set[str]:
    """The names that the overlay's two API headers define themselves."""
    text = "".join((OVERLAY / name).read_text() for name in ("cuda_runtime_api.h", "cuda.h"))
    definition = (
        r"^(?:#define |static __inline__ \w+ |typedef [\w ]*?|  (?=\w+,?$))"
        r"(\w+)(?=[ (;,\n])(?! \w+[ ;])"
    )
    return set(re.findall(definition, text, re.MULTILINE)) | {"CUDA_VERSION", "CUDART_VERSION"}


def is_driver(name: str) -> bool:
    return not re.match(r"(make_)?cuda|CUDA_[RC]_\d|CUDA_IPC", name)


def is_error(name: str) -> bool:
    return bool(re.match("cudaError[A-Z]|CUDA_ERROR_", name))


def spare_error(name: str) -> str:
    return f"__cudacompat_{counterparts.key(name)}"


class Map:
    def __init__(self, cuda: Declarations, releases: list[Declarations]) -> None:
        self.cuda = cuda
        self.releases = releases
        self.hip = Declarations()
        for release in reversed(releases):
            self.hip.add(release)
        self.exceptions = counterparts.read_exceptions(HERE / "exceptions.txt")
        self.by_hand = written_by_hand()
        found = counterparts.find(cuda, self.hip, releases[0].names(), self.exceptions)
        self.names = {name: found[name] for name in found if name not in self.by_hand}
        # cuda.h names each call's newest version by a macro, and programs may spell that out.
        self.versions = {
            name: plain
            for name, types in cuda.functions.items()
            if (plain := re.sub(r"_v\d$", "", name)) != name
            and cuda.functions.get(plain) == types
            and is_driver(name)
        }

    def function(self, name: str) -> str:
        if name not in self.names:
            return f"#define {name} CUDACOMPAT_NOT_IN_HIP({name})"
        target = self.names[name]
        if not all(target in release.functions for release in self.releases):
            target = f"CUDACOMPAT_IN_SOME_HIP({target})"
        types = self.cuda.functions[name]
        if not any(t.startswith("CUdeviceptr") for t in types):
            return f"#define {name} {target}"
        letters = "abcdefghijklmnop"[: len(types)]
        arguments = (
            f"{CASTS[t]}({a})" if t in CASTS else a for t, a in zip(types, letters, strict=True)
        )
        return f"#define {name}({', '.join(letters)}) {target}({', '.join(arguments)})"

    def error(self, name: str) -> str:
        """An error that HIP never returns has a number of its own, so that a switch may list it."""
        spare = spare_error(name)
        if name not in self.names:
            return f"#define {name} {spare}"
        target = self.names[name]
        having = [release for release in self.releases if target in release.constants]
        if len(having) == len(self.releases):
            return f"#define {name} {target}"
        return (
            f"#if HIP_VERSION >= {having[0].version}\n#define {name} {target}\n"
            f"#else\n#define {name} {spare}\n#endif"
        )

    def lines(self, driver: bool) -> list[str]:
        lines = []
        for name in sorted(self.cuda.names() - self.by_hand):
            if is_driver(name) != driver:
                continue
            if name in self.versions:
                lines.append(f"#define {name} {self.versions[name]}")
            elif name in self.cuda.functions:
                lines.append(self.function(name))
            elif is_error(name):
                lines.append(self.error(name))
            elif name in self.names:
                lines.append(f"#define {name} {self.names[name]}")
        return lines

    def faults(self) -> list[str]:
        """Exceptions that name nothing, surplus arguments, and fields that HIP respells."""
        faults = [
            f"exceptions.txt: neither vendor's headers have all of: {name} {target}"
            for name, target in self.exceptions.items()
            if name not in self.cuda.names() or target not in {"-", *self.hip.names()}
        ]
        for name, target in self.names.items():
            # calls() cannot try a function with a type that HIP lacks, but a program may pass NULL.
            surplus = len(self.cuda.functions.get(name, [])) - len(
                self.hip.functions.get(target, [])
            )
            if surplus > 0:
                faults.append(f"{name} takes {surplus} more arguments than {target}")
            ours = self.hip.fields.get(target, [])
            spellings = {f.lower().replace("_", "").replace("hip", "cuda"): f for f in ours}
            for field in self.cuda.fields.get(name, []):
                other = spellings.get(field.lower().replace("_", ""), field)
                if other != field and field not in self.exceptions and field not in self.by_hand:
                    faults.append(f"{name}.{field} is {other} in HIP")
        return faults

    def calls(self, release: Declarations) -> str:
        """A call of each function that `release` has, with CUDA's parameter types."""
        known = self.by_hand | {n for n, target in self.names.items() if target in release.names()}
        lines = ["#include <cuda.h>", "#include <cuda_runtime.h>"]
        for name, types in sorted(self.cuda.functions.items()):
            plain = [re.sub(r"\b(struct|enum|union) ", "", t) for t in types]
            # No program can make a call that needs a type which the release lacks.
            used = set(re.findall(r"\b(?:cu|CU)\w+", " ".join(plain))) & self.cuda.types
            if name in known and used <= known:
                parameters = ", ".join(f"__typeof__({t}) p{i}" for i, t in enumerate(plain))
                arguments = ", ".join(f"p{i}" for i in range(len(types)))
                lines.append(f"void call_{name}({parameters}) {{ {name}({arguments}); }}")
        return "\n".join(lines)


def files(names: Map) -> dict[Path, str]:
    bodies = hidden.headers() | {"runtime.h": names.lines(False), "driver.h": names.lines(True)}
    spares = re.findall(
        r"__cudacompat_error\w+", "\n".join(bodies["runtime.h"] + bodies["driver.h"])
    )
    bodies["errors.h"] = [
        ", \\\n  ".join(["#define hipErrorTbd hipErrorTbd", *sorted(set(spares))])
    ]
    head = (
        "/* Written by tools/overlay/names.py: change that, not this. */\n/* clang-format off */\n"
    )
    return {
        OVERLAY / "names" / name: head + "\n".join(lines) + "\n" for name, lines in bodies.items()
    }


def failed_calls(clang: str, source: str, flags: list[str]) -> list[str]:
    command = [
        clang,
        "-x",
        "c++",
        "-fsyntax-only",
        "-w",
        "-ferror-limit=0",
        f"-I{OVERLAY}",
        *flags,
        "-",
    ]
    errors = subprocess.run(
        command, input=source, text=True, capture_output=True, check=False
    ).stderr
    lines = source.splitlines()
    return [
        f"{lines[int(line) - 1] if file == '<stdin>' else file}\n    {message}"
        for file, line, message in re.findall(
            r"^(\S+?):(\d+):\d+: .*error: (.*)$", errors, re.MULTILINE
        )
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument(
        "--cuda", nargs="+", required=True, help="CUDA's include folders, oldest first"
    )
    parser.add_argument(
        "--hip", nargs="+", required=True, help="HIP's include folders, oldest first"
    )
    options = parser.parse_args()

    cuda = Declarations()
    for folder in options.cuda:
        cuda.add(
            declarations.read(options.clang, CUDA_SOURCE, [f"-I{folder}"], "(make_)?cu[dA-Z]|CU")
        )
    flags = [["-D__HIP_PLATFORM_AMD__", "-isystem", folder] for folder in options.hip]
    releases = [declarations.read(options.clang, HIP_SOURCE, f, "(make_)?hip|HIP") for f in flags]
    names = Map(cuda, releases)

    faults = names.faults()
    for path, text in files(names).items():
        if options.write:
            path.write_text(text)
        elif path.read_text() != text:
            faults.append(f"{path} is out of date: run this with --write")
    for release, release_flags in zip(releases, flags, strict=True):
        failed = failed_calls(options.clang, names.calls(release), release_flags)
        faults += [f"HIP {release.version}: {fault}" for fault in failed]

    for fault in faults:
        print(fault, file=sys.stderr)
    for kind, group in (
        ("functions", set(cuda.functions)),
        ("types", cuda.types),
        ("constants", cuda.constants),
    ):
        mapped = group & (names.names.keys() | names.by_hand)
        print(f"{len(mapped)} of CUDA's {len(group)} {kind} are mapped")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
