"""Lists the public surface, an item a line. Run it to add what is new to the record."""

import ast
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import CASES, ROOT

RECORD = CASES / "surface.txt"
OPENS_SCOPE = re.compile(r"(?:template <> )?(namespace|class|struct|enum class) ([\w:<>]+)[^(]*")


@dataclass
class Scope:
    name: str
    kind: str
    is_public: bool = True
    fields: int = 0


def without_types(text: str) -> str:
    """Drops the brackets that do not make a declaration a function."""
    return re.sub(r"std::function<.*>", "", text)


def cpp_declarations(source: str) -> Iterator[str]:
    """What a header's user can name, without bodies. Fields are numbered, as their order counts."""
    source = re.sub(r"//.*|^#.*|\[\[nodiscard\]\]", "", source, flags=re.MULTILINE)
    scopes = [Scope("", "namespace")]
    pending, braces, brackets = "", 0, 0

    def finish() -> Iterator[str]:
        nonlocal pending
        text, pending = " ".join(pending.split()).replace("( ", "("), ""
        scope = scopes[-1]
        is_forward = re.fullmatch(r"(class|struct) \w+", text)  # Or just the head of a scope.
        if not text or is_forward or not all(outer.is_public for outer in scopes):
            return
        if scope.kind == "struct" and not re.search(
            r"^(static|using|enum)\b|\(", without_types(text)
        ):
            scope.fields += 1
            text = f"field {scope.fields}: {text}"
        for item in filter(None, text.split(",")) if scope.kind == "enum class" else [text]:
            yield f"{'::'.join(outer.name for outer in scopes[1:])} | {item.strip()}"

    for token in re.split(r"([{}();]|\b(?:public|private):)", source):
        brackets += (token == "(") - (token == ")")
        if braces:
            braces += (token == "{") - (token == "}")
            if not braces:
                yield from finish()
        elif brackets or token not in ("{", "}", ";", "public:", "private:"):
            pending += token
        elif token.endswith(":"):
            scopes[-1].is_public = token == "public:"
        elif token == "{" and (opened := OPENS_SCOPE.fullmatch(" ".join(pending.split()))):
            yield from finish()
            scopes.append(Scope(opened[2], opened[1], opened[1] != "class"))
        elif token == "{" and "(" in without_types(pending):
            pending, braces = re.sub(r"\) *: .*", ")", pending, flags=re.DOTALL), 1
        elif token == "{" or (token == "}" and "{" in pending):
            pending += token
        else:
            yield from finish()
            if token == "}":
                scopes.pop()


def python_members(node: ast.stmt, owner: str) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef) and not re.match(r"_[a-z]", node.name):
        marks = "".join(f"@{ast.unparse(mark)} " for mark in node.decorator_list)
        result = ast.unparse(node.returns) if node.returns else ""
        # A constructor that takes a native object is not for users.
        if "_core." not in (arguments := ast.unparse(node.args)):
            yield f"{owner} | {marks}{node.name}({arguments}) -> {result}"
    elif isinstance(node, ast.AnnAssign):
        yield f"{owner} | {ast.unparse(node.target)}: {ast.unparse(node.annotation)}"
    elif isinstance(node, ast.ClassDef):
        yield f"{owner} | class {node.name}({', '.join(map(ast.unparse, node.bases))})"
        for member in node.body:
            yield from python_members(member, f"{owner}.{node.name}")


def python_declarations(package: str) -> Iterator[str]:
    folder = ROOT / "python" / package.replace(".", "/")
    (exported,) = re.findall(
        r"__all__ = (\[.*?\])", (folder / "__init__.py").read_text(), re.DOTALL
    )
    names = ast.literal_eval(exported)
    yield from (f"{package} | {name}" for name in names)
    for module in sorted(folder.glob("*.py")):
        for node in ast.parse(module.read_text()).body:
            if getattr(node, "name", None) in names:
                yield from python_members(node, package)


def command_line(program: Path) -> Iterator[str]:
    manual = subprocess.check_output([program, "--generate", "man"], text=True)
    command = ""
    for kind, text in re.findall(r"^\.(SS|B) \\&(.*)", manual.replace("\\-", "-"), re.MULTILINE):
        if kind == "SS":
            yield text
            # An optional last operand may be added, since the calls without it still work.
            if text.endswith("]"):
                yield text.rpartition(" [")[0]
            command = re.sub(r" [A-Z\[].*", "", text)
        elif text.startswith("-"):
            names, _, value = text.partition(" ")
            yield from (f"{command} | {name}{value and ' VALUE'}" for name in names.split(","))
    for name in re.findall(r"--\w+", subprocess.check_output([program, "--help"], text=True)):
        yield f"gladder | {name}"


def surface(program: Path) -> list[str]:
    items = [f"command {item}" for item in command_line(program)]
    for header in sorted((ROOT / "include").rglob("*.h")):
        name = header.relative_to(ROOT / "include" / "gladder")
        items += [f"c++ {name} {item}" for item in cpp_declarations(header.read_text())]
    for package in ("gladder", "gladder.life", "gladder.ladder"):
        items += [f"python {item}" for item in python_declarations(package)]
    for routes in sorted((ROOT / "web").glob("*_routes.cpp")):
        found = re.findall(r'\{k(\w+), "(/api/[^"]*)"', routes.read_text())
        items += [f"route {method.upper()} {path}" for method, path in found]
    return items


def with_earlier_forms(items: list[str]) -> set[str]:
    """A Python function may gain an optional keyword at its end, since earlier calls still work."""
    forms = set(items)
    for item in items:
        while found := re.fullmatch(r"(python .*\*.*?), \w+: [^=]+=[^,]+(\) -> .*)", item):
            item = found[1].removesuffix(", *") + found[2]
            forms.add(item)
    return forms


def recorded() -> list[str]:
    return RECORD.read_text().splitlines()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python3 tests/cli/surface.py build/release/gladder")
    RECORD.write_text("\n".join(sorted({*recorded(), *surface(Path(sys.argv[1]))})) + "\n")
