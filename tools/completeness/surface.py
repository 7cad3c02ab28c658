"""The public names of a set of headers, as clang reads them."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import (  # type: ignore[import-not-found]
    AccessSpecifier,
    Cursor,
    CursorKind,
    Diagnostic,
    Index,
    TranslationUnit,
)

CLANG = "clang-19"

# Each name, with the forms in which it is declared: for a C function its parameters' types, and
# for what is in a namespace its number of parameters.
Surface = dict[str, set[str]]

INTERNAL_PATH = re.compile(
    r"/(detail|agent|dispatch|specializations|experimental|crt|omp|tbb|__[^/]*)(/|$)|\.inl$"
)
INTERNAL_NAME = re.compile(
    r"(^|::)(_|(detail|internal|cuda_cub|experimental|reserved\w*|\w+_detail)(::|$))"
)
CLASSES = {
    CursorKind.STRUCT_DECL,
    CursorKind.CLASS_DECL,
    CursorKind.UNION_DECL,
    CursorKind.CLASS_TEMPLATE,
    CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
}
ALIASES = {CursorKind.TYPEDEF_DECL, CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPE_ALIAS_TEMPLATE_DECL}
FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD}
VALUES = {CursorKind.VAR_DECL, CursorKind.FIELD_DECL, CursorKind.ENUM_CONSTANT_DECL}
TEMPLATE_PARAMETERS = {
    CursorKind.TEMPLATE_TYPE_PARAMETER,
    CursorKind.TEMPLATE_NON_TYPE_PARAMETER,
    CursorKind.TEMPLATE_TEMPLATE_PARAMETER,
}
NAMED = CLASSES | ALIASES | FUNCTIONS | VALUES | {CursorKind.ENUM_DECL}


def children(cursor: Cursor) -> Iterator[tuple[CursorKind, Cursor]]:
    for child in cursor.get_children():
        try:
            yield child.kind, child
        except ValueError:  # an attribute that the bindings do not know
            continue


def parameters(function: Cursor) -> list[Cursor]:
    return [child for kind, child in children(function) if kind == CursorKind.PARM_DECL]


def named_class(cursor: Cursor) -> Cursor | None:
    """What an alias or a base specifier names."""
    found = None
    for kind, child in children(cursor):
        if kind == CursorKind.TYPE_ALIAS_DECL:
            return named_class(child)
        if kind in (CursorKind.TEMPLATE_REF, CursorKind.TYPE_REF) and not found:
            found = child.referenced.get_definition() or child.referenced
    return found


class Reader:
    """Collects what is declared in the public headers under `roots`, or with none, everything."""

    def __init__(self, roots: list[Path]) -> None:
        self.roots = tuple(map(str, roots))
        self.names: Surface = defaultdict(set)

    def counts(self, file: str) -> bool:
        if not self.roots:
            return True
        inside = [file.removeprefix(root) for root in self.roots if file.startswith(root)]
        # libcu++ declares its public names in private headers.
        return any(path.startswith("/cuda/") or not INTERNAL_PATH.search(path) for path in inside)

    def add(self, name: str, kind: CursorKind, cursor: Cursor) -> None:
        forms = self.names[name]
        if kind in FUNCTIONS and "::" not in name:
            if kind == CursorKind.FUNCTION_DECL:
                forms.add(", ".join(p.type.spelling for p in parameters(cursor)))
        elif kind in FUNCTIONS:
            forms.add(f"{len(parameters(cursor))} parameters")
        elif kind in (CursorKind.CLASS_TEMPLATE, CursorKind.TYPE_ALIAS_TEMPLATE_DECL):
            count = sum(k in TEMPLATE_PARAMETERS for k, _ in children(cursor))
            forms.add(f"{count} template parameters")

    def members(self, cursor: Cursor | None, prefix: str, depth: int) -> None:
        if cursor is None or depth > 6:  # a class may derive from another instance of itself
            return
        if cursor.kind in ALIASES:
            self.members(named_class(cursor), prefix, depth + 1)
        elif cursor.kind in CLASSES:
            self.scope(cursor, prefix, depth + 1)

    def scope(self, parent: Cursor, prefix: str, depth: int = 0) -> None:
        for kind, cursor in children(parent):
            if depth and cursor.access_specifier in (
                AccessSpecifier.PRIVATE,
                AccessSpecifier.PROTECTED,
            ):
                continue
            if not depth and not (cursor.location.file and self.counts(cursor.location.file.name)):
                continue
            self.declaration(kind, cursor, prefix, depth)

    def declaration(self, kind: CursorKind, cursor: Cursor, prefix: str, depth: int) -> None:
        name = prefix + cursor.spelling
        if kind == CursorKind.LINKAGE_SPEC:
            self.scope(cursor, prefix)
        elif kind == CursorKind.NAMESPACE:
            if not cursor.spelling or re.match(r"__\d$|_V_|(CUB|THRUST)_\d", cursor.spelling):
                self.scope(cursor, prefix)  # a version's inline namespace
            elif not INTERNAL_NAME.search(name) and name != "std":
                self.scope(cursor, name + "::")
        elif kind == CursorKind.CXX_BASE_SPECIFIER and not self.roots:
            self.members(named_class(cursor), prefix, depth)
        elif kind == CursorKind.ENUM_DECL:
            if not cursor.is_anonymous() and not INTERNAL_NAME.search(name):
                self.add(name, kind, cursor)
            self.scope(cursor, name + "::" if cursor.is_scoped_enum() else prefix, depth)
        elif kind in CLASSES and cursor.is_anonymous():
            self.members(cursor, prefix, depth)
        elif INTERNAL_NAME.search(name) or cursor.spelling.startswith(("operator", "<")):
            return
        elif kind == CursorKind.USING_DECLARATION:
            self.names[name].add("as declared elsewhere")
            for overloads in (c for k, c in children(cursor) if k == CursorKind.OVERLOADED_DECL_REF):
                if not self.roots:
                    self.members(first_overload(overloads), name + "::", depth)
        elif kind in NAMED or (kind == CursorKind.UNEXPOSED_DECL and cursor.spelling):
            if cursor.semantic_parent.kind in CLASSES and not depth:
                return  # a member, defined outside its class
            self.add(name, kind, cursor)
            if kind in CLASSES or (kind in ALIASES and not self.roots and not depth):
                self.members(cursor, name + "::", depth)

    def macros(self, source: Path, flags: list[str]) -> None:
        command = [CLANG, *flags, "-E", "-dD", str(source)]
        text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        file, defined = "", set()
        for line in re.finditer(r'^#(?: \d+ "(.*)"|(define|undef) (\w+)(.*))', text, re.MULTILINE):
            file = line[1] or file
            if line[2] == "undef":
                defined.discard(line[3])
            elif line[2] and line[4].strip() and self.counts(file):  # a guard has no body
                defined.add(line[3])
        for name in defined:
            if not INTERNAL_NAME.search(name):
                self.names[name] |= set()


def first_overload(reference: Cursor) -> Cursor:
    from clang.cindex import conf

    found = conf.lib.clang_getOverloadedDecl(reference.referenced, 0)
    found._tu = reference.translation_unit
    return found.get_definition() or found


def read(source: Path, flags: list[str], roots: list[Path]) -> Surface:
    unit = Index.create().parse(
        str(source), flags, options=TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    )
    fatal = [str(d) for d in unit.diagnostics if d.severity == Diagnostic.Fatal]
    if fatal:
        raise SystemExit("\n".join(fatal))
    reader = Reader(roots)
    reader.scope(unit.cursor, "")
    reader.macros(source, flags)
    return dict(reader.names)


def public_headers(root: Path, pattern: str) -> list[str]:
    paths = (f"/{path.relative_to(root)}" for path in root.glob(pattern) if path.is_file())
    return sorted(path[1:] for path in paths if not INTERNAL_PATH.search(path))
