"""Collects the licence notices of the packages that a wheel holds parts of."""

import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

#: The files of notices, by the name of their package.
Notices = dict[str, list[Path]]


def files_among(paths: list[Path]) -> list[Path]:
    return [path for path in paths if path.is_file()]


def debian_notices(file: Path) -> Notices:
    if not shutil.which("dpkg-query"):
        return {}
    # /lib is a link to /usr/lib, and dpkg knows a file by only one of its two paths.
    search = ["dpkg-query", "--search", str(file), str(file).removeprefix("/usr")]
    owners = subprocess.run(search, check=False, capture_output=True, text=True).stdout
    package = owners.partition(":")[0]
    notice = Path("/usr/share/doc", package, "copyright")
    if not package or not notice.exists():
        return {}
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(errors="replace"))
    return {package: files_among([notice, *map(Path, set(cited))])}


def conda_notices(file: Path) -> Notices:
    for environment in file.parents:
        for record in environment.glob("conda-meta/*.json"):
            package = json.loads(record.read_bytes())
            if str(file.relative_to(environment)) in package["files"]:
                folder = Path(package["extracted_package_dir"], "info/licenses")
                notices = files_among(list(folder.rglob("*")))
                return {package["name"]: notices} if notices else {}
    return {}


def pip_notices(package: str) -> Notices:
    files = importlib.metadata.files(package) or []
    return {package: [Path(file.locate()) for file in files if file.name.startswith("LICENSE")]}


def copy_notices(files: list[Path], destination: Path) -> None:
    """Write one file for each package that holds one of `files`."""
    notices = pip_notices("pybind11")
    for file in map(Path.resolve, files):
        found = conda_notices(file) or debian_notices(file)
        if not found:
            # Installing for one's own use needs no notice, so this is no error.
            print(f"Add the licence of {file} before you pass this wheel on.", file=sys.stderr)
        notices |= found
    destination.mkdir(parents=True, exist_ok=True)
    for package, paths in notices.items():
        text = b"\n\n".join(path.read_bytes() for path in sorted(paths, reverse=True))
        (destination / f"{package}.txt").write_bytes(text)
