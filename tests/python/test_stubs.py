"""The stub of the native module says what the module has."""

import ast
import re
import subprocess
import sys
from pathlib import Path

from gladder import _core

STUB = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text())
# stubtest does not know nanobind's own kinds of function and class.
NANOBIND_NOISE = re.compile(
    r"is not a function|metaclass differs|is a disjoint base|staticmethod|\*args|__nb_enum__"
)
# So that a new engine is declared in one place.
OTHER_ENGINES = re.compile(r"\.Engine\.\w+ is not present in stub")


def functions_in(node, owner):
    for member in node.body:
        if isinstance(member, ast.ClassDef):
            yield from functions_in(member, getattr(owner, member.name))
        elif isinstance(member, ast.FunctionDef):
            yield member, getattr(owner, member.name)


def test_stubtest_finds_the_same_names(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "--concise", "gladder._core"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    findings = [line for line in done.stdout.splitlines() if not NANOBIND_NOISE.search(line)]
    assert [line for line in findings if not OTHER_ENGINES.search(line)] == []


def test_functions_take_as_many_arguments_as_the_stub_says():
    for declared, native in functions_in(STUB, _core):
        if not isinstance(native, property):
            ((signature, *_),) = native.__nb_signature__
            taken = re.findall(r"[(,] ?(?:self|arg\d*)\b", signature)
            assert len(taken) == len(declared.args.posonlyargs + declared.args.args), signature
