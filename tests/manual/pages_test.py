"""The manual's links lead somewhere, and what it copies from the code is up to date."""

import re
import unittest
from pathlib import Path

from pages import FENCED, PAGES, ROOT, blocks, shell

# A build leaves these out if their system packages are missing.
OPTIONAL_COMPONENTS = ("mpi", "select_features", "udunits")


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link within the project."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    targets = [each.partition("#") for each in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text)]
    return [((page.parent / path).resolve() if path else page, name) for path, _, name in targets]


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Pages(unittest.TestCase):
    def test_links_lead_somewhere(self) -> None:
        broken = [
            f"{page.name}: {file.name}#{anchor}"
            for page in PAGES
            for file, anchor in links(page)
            if not file.exists() or (anchor and anchor not in anchors(file))
        ]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self) -> None:
        listed = {file for file, _ in links(ROOT / "README.md")}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - listed, set())

    def test_the_readmes_plugin_is_one_that_the_tests_build(self) -> None:
        source = (ROOT / "examples/guide/traced.cpp").read_text()
        self.assertEqual(blocks(ROOT / "README.md", "cpp"), [source])

    def test_the_reference_is_up_to_date(self) -> None:
        printed = shell("lawsmith plugins --reference", ROOT).stdout
        saved = (ROOT / "docs/reference.md").read_text()
        remedy = "run `build/bin/lawsmith plugins --reference > docs/reference.md`"
        self.assertIn("| `budget.seconds` | `30` |", printed)
        if all(f"| `{name}` |" in printed for name in OPTIONAL_COMPONENTS):
            self.assertEqual(printed, saved, remedy)
        else:
            self.assertEqual(set(printed.splitlines()) - set(saved.splitlines()), set(), remedy)
