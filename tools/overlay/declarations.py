"""What a vendor's C headers declare, as clang reads them."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Declarations:
    """Public names by kind. A name that a macro renames is listed under the macro's name."""

    functions: dict[str, list[str]] = field(default_factory=dict)  # the parameters' types
    types: set[str] = field(default_factory=set)
    constants: set[str] = field(default_factory=set)  # enumerators and macros
    fields: dict[str, list[str]] = field(default_factory=dict)
    version: int = 0  # HIP_VERSION, with no patch level

    def names(self) -> set[str]:
        return {*self.functions, *self.types, *self.constants}

    def add(self, other: "Declarations") -> None:
        """Adds the names that this lacks."""
        self.functions = other.functions | self.functions
        self.types |= other.types
        self.constants |= other.constants
        self.fields = other.fields | self.fields


def clang(compiler: str, source: str, *arguments: str) -> str:
    command = [compiler, "-x", "c", "-w", *arguments, "-"]
    return subprocess.run(
        command, input=source, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def members(node: Any, kind: str) -> list[Any]:
    return [inner for inner in node.get("inner", []) if inner["kind"] == kind]


def read(compiler: str, source: str, flags: list[str], public: str) -> Declarations:
    """Reads `source`, and keeps the names that match the pattern `public`."""
    found = Declarations()
    tree = json.loads(clang(compiler, source, *flags, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    last_fields: list[str] = []
    for node in tree["inner"]:
        name = node.get("name", "")
        if node["kind"] == "FunctionDecl":
            found.functions[name] = [p["type"]["qualType"] for p in members(node, "ParmVarDecl")]
        elif node["kind"] == "EnumDecl":
            found.types.add(name)
            found.constants |= {constant["name"] for constant in members(node, "EnumConstantDecl")}
        elif node["kind"] == "RecordDecl":
            found.types.add(name)
            last_fields = [f["name"] for f in members(node, "FieldDecl") if "name" in f]
            if last_fields:
                found.fields[name] = last_fields
        elif node["kind"] == "TypedefDecl":
            found.types.add(name)
            target = re.sub("^(struct|union) ", "", node["type"]["qualType"])
            if target in found.fields or node["type"]["qualType"] == f"struct {name}":
                found.fields[name] = found.fields.get(target, last_fields)

    macros = clang(compiler, source, *flags, "-E", "-dM")
    for name, body in re.findall(r"^#define (\w+) (.+)$", macros, re.MULTILINE):
        target = re.sub(r"^__CUDA\w+\((\w+)\)$", r"\1", body)
        if target in found.functions:
            found.functions[name] = found.functions[target]
        elif target in found.types:
            found.types.add(name)
            found.fields[name] = found.fields.get(target, [])
        else:
            found.constants.add(name)

    version = dict(re.findall(r"^#define HIP_VERSION_(M\w+) (\d+)$", macros, re.MULTILINE))

    def kept(name: str) -> bool:
        return bool(re.match(public, name))

    return Declarations(
        {name: value for name, value in found.functions.items() if kept(name)},
        set(filter(kept, found.types)),
        set(filter(kept, found.constants)),
        {name: value for name, value in found.fields.items() if kept(name)},
        int(version.get("MAJOR", 0)) * 10_000_000 + int(version.get("MINOR", 0)) * 100_000,
    )
