import os
from pathlib import Path

import pytest

from harness import ROOT, Gladder


@pytest.fixture
def gladder(tmp_path: Path) -> Gladder:
    """The program that $GLADDER names, or else the release build, in an empty folder."""
    program = Path(os.environ.get("GLADDER", ROOT / "build" / "release" / "gladder"))
    return Gladder(program.resolve(), tmp_path)
