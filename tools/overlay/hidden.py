"""The names of HIP's that the overlay defines anew, and the headers that move HIP's aside."""

from itertools import product
from string import ascii_uppercase


def joined(*parts: str) -> list[str]:
    """Every name made of one of the alternatives, split at |, of each part."""
    return ["".join(choice) for choice in product(*(part.split("|") for part in parts))]


DIRECTIONS = "_rn|_rz|_ru|_rd"
INTEGERS = "int|uint|ll|ull"

# These come back whenever one of HIP's libraries is read: it counts on whole wavefronts,
# and on HIP's further overloads.
COLLECTIVES = [
    *joined("warpSize|__activemask|__syncwarp"),
    *joined("__", "shfl|shfl_up|shfl_down|shfl_xor|ballot|any|all|match_any|match_all", "|_sync"),
    *joined("__reduce_", "add|min|max|and|or|xor", "_sync"),
    *joined("atomic", "Add|Sub|Min|Max|And|Or|Xor|Exch|CAS|Inc|Dec", "|_system"),
]

OTHERS = [
    *joined(
        "|make_",
        "char|uchar|short|ushort|int|uint|long|ulong|longlong|ulonglong|float|double",
        "1|2|3|4",
    ),
    *joined("__", "popc|popcll|ffs|ffsll|hadd|rhadd|uhadd|urhadd|umul24|sad|usad"),
    *joined("__", "byte_perm|funnelshift_lc|fns|ldg|uint2double_rn"),
    *joined("__", "float2|double2", INTEGERS, DIRECTIONS),
    *joined("__", INTEGERS + "|double", "2float", DIRECTIONS),
    *joined("__", "ll|ull", "2double", DIRECTIONS),
    *joined("texture|tex1Dfetch|tex2Dgather|uchar|ullong"),
    *joined("tex", "1D|2D|3D|Cubemap|1DLayered|2DLayered|CubemapLayered", "|Lod|Grad"),
    *joined("surf", "1D|2D|3D|Cubemap|1DLayered|2DLayered|CubemapLayered", "read|write"),
]


def hide(names: list[str]) -> list[str]:
    return [
        line
        for name in names
        for line in (
            f'#pragma push_macro("{name}")',
            f"#undef {name}",
            f"#define {name} __hip_own_{name}",
        )
    ]


def show(names: list[str]) -> list[str]:
    return [f'#pragma pop_macro("{name}")' for name in names]


def headers() -> dict[str, list[str]]:
    return {
        "hide_collectives.h": hide(COLLECTIVES),
        "show_collectives.h": show(COLLECTIVES),
        # A program's -DR=3 must not reach HIP's template parameters, or ours.
        "hide_letters.h": [f'#pragma push_macro("{c}")\n#undef {c}' for c in ascii_uppercase],
        "show_letters.h": show(list(ascii_uppercase)),
        "hide.h": hide(OTHERS),
        "show.h": show(OTHERS),
    }
