"""The `gladder` command: it hands over to the native program that the package carries."""

import os
import sys
from typing import NoReturn

from gladder import _core


def main() -> NoReturn:
    program = os.path.join(os.path.dirname(_core.__file__), "bin", "gladder")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
