import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from harness import ROOT, Gladder
from viewer import Viewer, serving


@pytest.fixture
def gladder(tmp_path: Path) -> Gladder:
    """The program that $GLADDER names, or else the release build, in an empty folder."""
    program = Path(os.environ.get("GLADDER", ROOT / "build" / "release" / "gladder"))
    return Gladder(program.resolve(), tmp_path)


@pytest.fixture
def api(gladder: Gladder) -> Iterator[Viewer]:
    """The viewer's server, in that folder."""
    with serving(gladder.program, folder=gladder.folder) as viewer:
        yield viewer
