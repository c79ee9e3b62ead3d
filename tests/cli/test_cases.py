"""Runs the cases in every tests/cases/*/cases.jsonl.

A case is a JSON object on a line, and runs in its folder:

    name, args     what it is called, and the command's arguments
    stdin          text for standard input
    exit           the status, or a list of those allowed; 0 by default
    json           fields of the last JSON object printed; a fraction need only agree to two places
    stdout         the whole output, apart from blanks at its two ends
    stdout_lacks   texts that must be absent
    stderr_has     texts that must be present
    source         where the right value comes from
"""

import json
import subprocess
from pathlib import Path
from typing import Any

import pytest

from harness import CASES, Gladder

ALL_CASES = [
    pytest.param(file.parent, case, id=f"{file.parent.name}/{case['name']}")
    for file in sorted(CASES.glob("*/cases.jsonl"))
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.parametrize(("folder", "case"), ALL_CASES)
def test_case(gladder: Gladder, folder: Path, case: dict[str, Any]) -> None:
    done = subprocess.run(
        [gladder.program, *case["args"]],
        cwd=folder,
        input=case.get("stdin", ""),
        encoding="utf-8",
        errors="replace",
        capture_output=True,
        timeout=300,
        check=False,
    )
    allowed = case.get("exit", 0)
    assert done.returncode in (allowed if isinstance(allowed, list) else [allowed]), done.stderr
    for field, value in case.get("json", {}).items():
        expected = pytest.approx(value, abs=0.006) if isinstance(value, float) else value
        assert json.loads(done.stdout.splitlines()[-1]).get(field) == expected, field
    assert done.stdout.strip() == case.get("stdout", done.stdout).strip()
    assert not [text for text in case.get("stdout_lacks", []) if text in done.stdout]
    assert not [text for text in case.get("stderr_has", []) if text not in done.stderr]
