"""The `lawsmith` command."""

import os
import signal
import sys
from typing import NoReturn

from . import PREFIX


def main() -> NoReturn:
    """Replace this process with the program."""
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(PREFIX, "bin", "lawsmith")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
