"""The public names of a set of headers, as clang reads them."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from clang.cindex import (  # type: ignore[import-not-found]
    AccessSpecifier,
    Cursor,
    CursorKind,
    Diagnostic,
    Index,
    TranslationUnit,
    conf,
)

CLANG = "clang-19"


class Form(NamedTuple):
    """The parameters of a C++ function or of a class template."""

    arity: int
    ends_in_flag: bool = False

    def serves(self, old: "Form") -> bool:
        """Parameters that were added at the end have defaults."""
        if old.ends_in_flag:
            return self == ANY or (self.ends_in_flag and self.arity >= old.arity)
        return old == ANY or self.arity >= old.arity


ANY = Form(99)  # a parameter pack, or a using-declaration
Surface = dict[str, set[Form]]

INTERNAL_PATH = re.compile(
    r"/(detail|agent|dispatch|specializations|experimental|crt|omp|tbb|__[^/]*)(/|$)|\.inl$"
)
INTERNAL_NAME = re.compile(
    r"(^|::)(_|(detail|internal|cuda_cub|experimental|reserved\w*|\w+_detail|\w*(_DETAIL_\w+|Internal\w*))(::|$))"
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


def named_classes(cursor: Cursor) -> Iterator[Cursor]:
    """What an alias or a base specifier names: several, if it chooses among templates."""
    references = [CursorKind.TEMPLATE_REF, CursorKind.TYPE_REF]
    for kind, child in children(cursor):
        if kind == CursorKind.TYPE_ALIAS_DECL:
            yield from named_classes(child)
        elif kind in references:
            yield child.referenced.get_definition() or child.referenced
            references = [CursorKind.TEMPLATE_REF]


class Reader:
    """Collects what is declared in the public headers under `roots`, or with none, everything."""

    def __init__(self, roots: list[Path]) -> None:
        self.roots = tuple(map(str, roots))
        self.names: Surface = defaultdict(set)
        self.signatures: dict[str, list[list[str]]] = defaultdict(list)  # of global functions
        self.renames: dict[str, str] = {}  # macros that stand for a global function
        self.seen: set[tuple[int, str]] = set()
        self.directives: set[tuple[str, str]] = set()

    def counts(self, file: str) -> bool:
        if not self.roots:
            return True
        inside = [file.removeprefix(root) for root in self.roots if file.startswith(root)]
        # libcu++ declares its public names in private headers.
        return any(path.startswith("/cuda/") or not INTERNAL_PATH.search(path) for path in inside)

    def add(self, name: str, kind: CursorKind, cursor: Cursor) -> None:
        forms = self.names[name]
        if kind in FUNCTIONS:
            types = [parameter.type.spelling for parameter in parameters(cursor)]
            if "::" not in name:
                if kind == CursorKind.FUNCTION_DECL:
                    self.signatures[name].append(types)
            elif types and types[-1].endswith("..."):
                forms.add(ANY)
            else:
                forms.add(Form(len(types), types[-1:] == ["bool"]))
        elif kind in (CursorKind.CLASS_TEMPLATE, CursorKind.TYPE_ALIAS_TEMPLATE_DECL):
            listed = [child for k, child in children(cursor) if k in TEMPLATE_PARAMETERS]
            last = [token.spelling for token in listed[-1].get_tokens()] if listed else []
            forms.add(ANY if "..." in last[:4] else Form(len(listed)))

    def members(self, cursor: Cursor, prefix: str, depth: int) -> None:
        if (cursor.hash, prefix) in self.seen:  # a class may derive from an instance of itself
            return
        self.seen.add((cursor.hash, prefix))
        if cursor.kind in ALIASES or cursor.kind == CursorKind.CXX_BASE_SPECIFIER:
            for named in named_classes(cursor):
                self.members(named, prefix, depth + 1)
        elif cursor.kind in CLASSES:
            if not cursor.is_definition() and not self.roots:
                self.names[prefix + "*"] = set()  # only its specialisations have members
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
            if not cursor.spelling or conf.lib.clang_Cursor_isInlineNamespace(cursor):
                self.scope(cursor, prefix)
            elif not INTERNAL_NAME.search(name) and name != "std":
                self.scope(cursor, name + "::")
        elif kind == CursorKind.USING_DIRECTIVE:
            used = "::".join(child.spelling for _, child in children(cursor))
            self.directives.add((prefix, used + "::"))
        elif kind == CursorKind.CXX_BASE_SPECIFIER and not self.roots:
            self.members(cursor, prefix, depth)
        elif kind == CursorKind.ENUM_DECL:
            if not cursor.is_anonymous() and not INTERNAL_NAME.search(name):
                self.add(name, kind, cursor)
            self.scope(cursor, name + "::" if cursor.is_scoped_enum() else prefix, depth)
        elif kind in CLASSES and cursor.is_anonymous():
            self.members(cursor, prefix, depth)
        elif INTERNAL_NAME.search(name) or re.search(r"^operator|<", cursor.spelling):
            return
        elif kind == CursorKind.USING_DECLARATION:
            self.names[name].add(ANY)
            for overloads in (
                c for k, c in children(cursor) if k == CursorKind.OVERLOADED_DECL_REF
            ):
                if not self.roots:
                    self.members(first_overload(overloads), name + "::", depth)
        elif kind in NAMED or (kind == CursorKind.UNEXPOSED_DECL and cursor.spelling):
            if cursor.semantic_parent.kind in CLASSES and not depth:
                return  # a member, defined outside its class
            self.add(name, kind, cursor)
            if self.roots and kind != CursorKind.CLASS_TEMPLATE and "<" in cursor.displayname:
                return  # a specialisation, whose members no alias would lead to
            if kind in CLASSES or (kind in ALIASES and not self.roots and not depth):
                self.members(cursor.get_definition() or cursor, name + "::", depth)

    def macros(self, source: str, flags: list[str]) -> None:
        file, defined = "", set()
        pattern = r'^#(?: \d+ "(.*)"|(define|undef) (\w+)(.*))'
        for line in re.finditer(pattern, clang(source, [*flags, "-E", "-dD"]).stdout, re.MULTILINE):
            file = line[1] or file
            if line[2] == "undef":
                defined.discard(line[3])
            elif line[2] and line[4].strip() and self.counts(file):  # a guard has no body
                defined.add(line[3])
                if line[3].startswith("cuda") and line[4].strip() in self.names:
                    self.directives.add((f"{line[3]}::", f"{line[4].strip()}::"))  # a class's alias
        for name in defined:
            if not INTERNAL_NAME.search(name):
                self.names[name] |= set()
        if self.roots:
            asked = "".join(f'@"{name}" {name}\n' for name in defined if name.startswith("cu"))
            expanded = clang(source + asked, [*flags, "-E"]).stdout
            self.renames = dict(re.findall(r'^@"(\w+)" (\w+)$', expanded, re.MULTILINE))

    def follow_directives(self) -> None:
        scoped = [(name, forms) for name, forms in self.names.items() if "::" in name]
        for into, used in self.directives:
            for name, forms in scoped:
                if name.startswith(used):
                    self.names.setdefault(into + name.removeprefix(used), forms)


def clang(source: str, flags: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run([CLANG, *flags, "-"], input=source, capture_output=True, text=True)


def first_overload(reference: Cursor) -> Cursor:
    found = conf.lib.clang_getOverloadedDecl(reference.referenced, 0)
    found._tu = reference.translation_unit
    return found.get_definition() or found


def read(source: str, flags: list[str], roots: list[Path]) -> Reader:
    resources = clang("", ["-print-resource-dir"]).stdout.strip()
    unit = Index.create().parse(
        "source",
        [*flags, "-w", "-ferror-limit=0", f"-resource-dir={resources}"],
        unsaved_files=[("source", source)],
        options=TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )
    fatal = [str(d) for d in unit.diagnostics if d.severity == Diagnostic.Fatal]
    if fatal:
        raise SystemExit("\n".join(fatal))
    reader = Reader(roots)
    reader.scope(unit.cursor, "")
    reader.macros(source, flags)
    if not roots:
        reader.follow_directives()
    return reader


def public_headers(root: Path, pattern: str) -> list[str]:
    paths = (f"/{path.relative_to(root)}" for path in root.glob(pattern) if path.is_file())
    return sorted(path[1:] for path in paths if not INTERNAL_PATH.search(path))
