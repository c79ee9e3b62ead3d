"""Runs what the docs show, against the installed package. CONTRIBUTING.md has the convention."""

import doctest
import importlib
import pkgutil
import re
import subprocess
from pathlib import Path

import pytest

import gladder

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
MODULES = ["gladder", *(each.name for each in pkgutil.walk_packages(gladder.__path__, "gladder."))]


def blocks(page, language):
    return "".join(re.findall(f"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def matches(expected, printed):
    return doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS)


@pages_with("console")
def test_commands_print_what_is_shown(page, tmp_path):
    steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks(page, "console"), re.M)
    assert steps
    for command, expected in steps:
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
            check=False,
        )
        shown = expected.rstrip("\n") + "\n" if expected.strip() else ""
        assert matches(shown, done.stdout), f"$ {command}\n{done.stdout}"
        assert done.returncode == 0 or "gladder: " in shown, f"$ {command}\n{done.stdout}"


@pages_with("pycon")
def test_python_sessions_print_what_is_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert result.failed == 0 < result.attempted


def test_docstring_examples():
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner()
    tests = [test for name in MODULES for test in finder.find(importlib.import_module(name))]
    tests += finder.find(gladder.life.Pattern, module=False, globs=vars(gladder.life))
    results = [runner.run(test) for test in tests]
    assert sum(each.failed for each in results) == 0 < sum(each.attempted for each in results)
