"""Makes an installed prefix stand alone, for a wheel.

Usage: carry_libraries.py PREFIX PATCHELF [FILE OF A PACKAGE THAT IS COMPILED IN...]
"""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

from notices import copy_notices

# glibc and the compiler's runtime must be the system's own.
SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util|gcc_s|stdc\+\+))\.so")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def foreign_libraries(binary: Path, prefix: Path) -> dict[str, Path]:
    """All that the binary loads from outside the prefix and the system, by the name it asks for."""
    libraries = {}
    for name, path in re.findall(r"(\S+) => (.+?)(?: \(0x\w+\))?\n", output_of("ldd", binary)):
        if path == "not found":
            sys.exit(f"{binary} needs {name}, which was not found.")
        file = Path(path).resolve()
        if not SYSTEM.match(Path(name).name) and not file.is_relative_to(prefix):
            libraries[name] = file
    return libraries


def private_name(name: str, library: Path) -> str:
    """A process loads one library of a name, and another Python package may bring that name too."""
    digest = hashlib.sha256(library.read_bytes()).hexdigest()[:8]
    return name.replace(".so", f"-{digest}.so", 1)


def carry_libraries(prefix: Path, patchelf: str) -> list[Path]:
    """Copy the foreign libraries into `lib`, bind every binary to them, and return the originals."""
    binaries = [*prefix.glob("bin/*"), *prefix.rglob("*.so*")]
    binaries = [binary for binary in binaries if not binary.is_symlink()]
    libraries: dict[str, Path] = {}
    for binary in binaries:
        libraries |= foreign_libraries(binary, prefix)

    renaming = []
    for name, library in libraries.items():
        copy = prefix / "lib" / private_name(name, library)
        shutil.copyfile(library, copy)
        output_of(patchelf, "--set-soname", copy.name, copy)
        output_of(patchelf, "--set-rpath", "$ORIGIN", copy)
        binaries.append(copy)
        renaming += ["--replace-needed", name, copy.name]
    for binary in binaries:
        output_of(patchelf, *renaming, binary)
    return list(libraries.values())


def replace_link(link: Path) -> None:
    """A wheel cannot hold a link, but the linker follows this script just as well."""
    script = f"INPUT({link.readlink()})\n"
    link.unlink()
    link.write_text(script)


def main() -> None:
    folder, patchelf, *compiled_in = sys.argv[1:]
    prefix = Path(folder).resolve()
    carried = carry_libraries(prefix, patchelf)
    replace_link(prefix / "lib/liblawsmith.so")
    copy_notices([*carried, *map(Path, compiled_in)], prefix / "share/lawsmith/licenses")


if __name__ == "__main__":
    main()
