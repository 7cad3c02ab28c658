"""Finds the name in HIP of each of CUDA's."""

import re
from pathlib import Path

from declarations import Declarations

# Where the two vendors' names differ by more than prefix, case and underscores.
RESPELLINGS = [
    (r"^cudaDevAttr", "cudaDeviceAttribute"),
    (r"^CU_DEVICE_ATTRIBUTE_MAXIMUM_", "cudaDeviceAttributeMax"),
    (r"^CU_MEM_ALLOC_GRANULARITY_", "cudaMemAllocationGranularity"),
    (r"^CUDA_ARRAY3D_(?=[CLT])", "cudaArray"),
    (r"^cuMemAlloc(?=$|Managed|Async|FromPool)", "cudaMalloc"),
    (r"^cuMem(?=Free$|FreeAsync|Host)", "cuda"),
    (r"^CU_MEM_ADVISE_", "cudaMemAdvise"),
    (r"^CU_CTX_SCHED_", "cudaDeviceSchedule"),
    (r"^CU_CTX_", "cudaDevice"),
    (r"^CU_MEMHOSTALLOC_", "cudaHostMalloc"),
    (r"^CU_MEMHOSTREGISTER_", "cudaHostRegister"),
    (r"^CU_SHARED_MEM_CONFIG_(\w+)_BANK_SIZE", r"cudaSharedMemBankSize\1"),
    (r"^CU_MEMPOOL_ATTR_REUSE", "cudaMemPoolReuse"),
    (r"^CU_DEVICE_P2P_ATTRIBUTE_", "cudaDevP2PAttr"),
    (r"^CU_JIT_(?!INPUT)", "cudaJitOption"),
    (r"^cudaHostAlloc(?=.)", "cudaHostMalloc"),
]


def read_exceptions(path: Path) -> dict[str, str]:
    lines = (line.partition("#")[0].split() for line in path.read_text().splitlines())
    return {words[0]: words[1] for words in lines if words}


def key(name: str) -> str:
    for pattern, replacement in RESPELLINGS:
        name = re.sub(pattern, replacement, name)
    name = re.sub(r"^(make_)?(cuda|CUDA|cu|CU|hip|HIP)", r"\1", name)
    return re.sub(r"_(t|enum|st)$", "", name).replace("_", "").lower()


def keys(name: str) -> list[str]:
    """Where both of CUDA's APIs have a call, HIP marks the driver's."""
    marks = ("drv", "module", "") if re.match("cu[A-Z]", name) else ("",)
    return [mark + key(name) for mark in marks]


def likeness(name: str, candidate: str, oldest: set[str]) -> tuple[bool, ...]:
    """Orders the candidates for one name: the driver's are upper case in both, for instance."""
    return (
        candidate.startswith("hipError"),
        candidate in oldest,
        candidate == re.sub("cuda|cu|CU(?!_|DA)", "hip", name, count=1),
        candidate.isupper() == name.isupper(),
        candidate.endswith("_t") or not name.endswith("_t"),
        not re.search("_(enum|st)$", candidate),
    )


def find(
    cuda: Declarations, hip: Declarations, oldest: set[str], exceptions: dict[str, str]
) -> dict[str, str]:
    """The counterpart of each name that has one: a name of the same kind."""
    found = {}
    for theirs, ours in (
        (set(cuda.functions), set(hip.functions)),
        (cuda.types, hip.types),
        (cuda.constants, hip.constants),
    ):
        by_key: dict[str, list[str]] = {}
        for name in sorted(ours):
            by_key.setdefault(key(name), []).append(name)
        for name in theirs:
            candidates = next((by_key[k] for k in keys(name) if k in by_key), None)
            if name in exceptions:
                found[name] = exceptions[name]
            elif candidates:
                found[name] = max((likeness(name, c, oldest), c) for c in candidates)[1]
    return {name: counterpart for name, counterpart in found.items() if counterpart != "-"}
