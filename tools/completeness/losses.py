"""What source written for an old toolkit or CCCL loses on a new one."""

import re
import tempfile
from functools import cache
from pathlib import Path

from surface import Reader, Surface, clang, public_headers, read

POLYFILL = Path(__file__).resolve().parents[2] / "include/cudacompat/polyfill"
API_HEADERS = ["cuda_runtime.h", "cuda.h", "cudaTypedefs.h", "cudaProfilerTypedefs.h", "cufftXt.h"]
COMPILER_HEADERS = ["fatbinary_section.h", "nvPTXCompiler.h"]  # of other packages
CCCL_HEADERS = ["cub/**/*.cuh", "thrust/**/*.h", "cuda/**/*"]

# A toolkit is its include directories: the runtime's first.
Toolkit = tuple[Path, ...]


def includes(headers: list[str]) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def search_path(directories: Toolkit, polyfill: bool) -> list[str]:
    first = [f"-I{POLYFILL}", "-include", f"{POLYFILL}.cuh"] if polyfill else []
    return first + [f"-I{directory}" for directory in directories]


def lost_names(old: Surface, new: Surface) -> set[str]:
    """Those that are gone or take less, but for members of a class that is itself gone."""
    gone = old.keys() - new.keys()
    narrowed = {
        name
        for name in old.keys() & new.keys()
        if new[name] and not all(any(form.serves(was) for form in new[name]) for was in old[name])
    }
    scopes = {name: name.rpartition("::")[0] for name in gone}
    return narrowed | {
        n for n, scope in scopes.items() if scope not in gone and f"{scope}::*" not in new
    }


@cache
def api(toolkit: Toolkit, mode: str, is_old: bool, polyfill: bool = False) -> Reader:
    flags = ["-xc++", mode, *search_path(toolkit, polyfill)]
    reader = read(includes(API_HEADERS), flags, list(toolkit) if is_old else [])
    for directory in [toolkit[0], POLYFILL] if polyfill else [toolkit[0]]:
        for header in directory.glob("*.h"):
            if header.name not in COMPILER_HEADERS:
                reader.names[f"<{header.name}>"] = set()
    return reader


def refused_calls(old: Reader, flags: list[str]) -> set[str]:
    """Calls each old function, by each of its names, with arguments of its old types."""
    calls = [
        (name, types)
        for name, symbol in ({n: n for n in old.signatures} | old.renames).items()
        for types in old.signatures.get(symbol, [])[:1]  # later ones are C++ overloads
    ]
    source = includes(API_HEADERS) + '#line 1 "calls"\n'
    for number, (name, types) in enumerate(calls):
        declared = ", ".join(f"__typeof__({kind}) a{i}" for i, kind in enumerate(types))
        passed = ", ".join(f"a{i}" for i in range(len(types)))
        source += f"void call{number}({declared or 'void'}) {{ {name}({passed}); }}\n"
    strict = ["-fsyntax-only", "-ferror-limit=0", "-Werror", "-Wno-deprecated-declarations"]
    errors = clang(source, flags + strict).stderr
    if stray := re.search(r"^(?!calls:).*\berror: .*", errors, re.MULTILINE):
        raise SystemExit(stray[0])
    return {calls[int(n) - 1][0] for n in re.findall(r"^calls:(\d+):\d+: error", errors, re.M)}


@cache
def uncallable_in_c(toolkit: Toolkit, mode: str) -> set[str]:
    return refused_calls(api(toolkit, mode, True), ["-xc", mode, *search_path(toolkit, False)])


def api_losses(old: Toolkit, new: Toolkit, polyfill: bool) -> set[str]:
    lost = set()
    for mode in ["-UCUDA_API_PER_THREAD_DEFAULT_STREAM", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"]:
        was, flags = api(old, mode, True), [mode, *search_path(new, polyfill)]
        lost |= lost_names(was.names, api(new, mode, False, polyfill).names)
        lost |= refused_calls(was, ["-xc++", *flags])
        lost |= refused_calls(was, ["-xc", *flags]) - uncallable_in_c(old, mode)
    return lost


@cache
def cccl(root: Path, cuda: Path, is_old: bool, polyfill: bool = False) -> Surface:
    found = {header for pattern in CCCL_HEADERS for header in public_headers(root, pattern)}
    if polyfill:
        found |= {
            header for pattern in CCCL_HEADERS for header in public_headers(POLYFILL, pattern)
        }
    headers = sorted(header for header in found if not header.endswith(".txt"))
    with tempfile.TemporaryDirectory() as stand_ins:
        for wanted_by_clang in ["curand_mtgp32_kernel.h", "texture_fetch_functions.h"]:
            Path(stand_ins, wanted_by_clang).touch()
        # CCCL gives clang only the PTX instructions that clang knows, so it is told the newest.
        newest_ptx = "#include <cuda/std/detail/__config>\n#define __cccl_ptx_isa 999\n"
        flags = ["-xcuda", "-std=c++17", "--cuda-host-only", "-nocudalib", f"--cuda-path={cuda}"]
        flags += search_path((root, Path(stand_ins)), polyfill)
        names = read(newest_ptx + includes(headers), flags, [root] if is_old else []).names
    return dict(names) | {f"<{header}>": set() for header in headers}


def cccl_losses(old: Path, new: Path, cuda: Path, polyfill: bool) -> set[str]:
    return lost_names(cccl(old, cuda, True), cccl(new, cuda, False, polyfill))
