"""Files kept between runs, each named by a hash of all that determines it."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

FOLDER = Path(__file__).resolve().with_name(".cache")


def cached_file(key: bytes, suffix: str, make: Callable[[], str]) -> Path:
    path = FOLDER / (hashlib.sha256(key).hexdigest()[:32] + suffix)
    if not path.exists():
        FOLDER.mkdir(exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_text(make())
        partial.replace(path)
    return path
