"""The manual's pages, and a scratch copy of the checkout to run their commands in."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

# A budget of evaluations keeps a search short, and its result the same under any load.
PRELUDE = """
set -o pipefail
lawsmith() {
  if [[ $1 =~ ^(fit|run)$ && $* != *--evaluations* ]]; then set -- "$@" --evaluations 1000000; fi
  "$LAWSMITH" "$@"
}
"""


def blocks(page: Path, language: str) -> list[str]:
    return [text for name, text in FENCED.findall(page.read_text()) if name == language]


@contextmanager
def scratch_copy() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for part in ("configs", "examples"):
            shutil.copytree(ROOT / part, Path(folder) / part)
        yield Path(folder)


def shell(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    """Runs a command with the built program. Both streams go to `stdout`, as on a terminal."""
    return subprocess.run(
        ["bash", "-c", PRELUDE + command],
        cwd=folder,
        env={**os.environ, "LAWSMITH_PLUGIN_PATH": ""},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        check=False,
    )
