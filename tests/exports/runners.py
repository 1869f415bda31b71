"""Each runner executes a suite's exported texts, and gives every text's value on every row."""

import cmath
import math
import subprocess
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from runs import Suite

Values = list[list[complex]]


def call(folder: Path, *command: str) -> str:
    outcome = subprocess.run(command, cwd=folder, capture_output=True, timeout=600, check=False)
    output = outcome.stdout.decode(errors="replace")
    assert outcome.returncode == 0, output[-2000:] + outcome.stderr.decode()[:2000]
    return output


def read_lines(output: str) -> Values:
    return [[float(word) for word in line.split()] for line in output.splitlines()]


def load(text: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    # As bytes, so that Python heeds a comment that names an encoding.
    exec(compile(text.encode(), "model.py", "exec"), names)  # noqa: S102
    return names


def require_unknown_label_fails(suite: Suite, model: Callable[..., Any]) -> None:
    if not suite.labels:
        return
    try:
        model(*suite.rows[0][:-1], "unheard of")
    except KeyError:
        return
    raise AssertionError("an unknown label gave a value")


def run_arrays(suite: Suite, texts: list[str], _folder: Path) -> Values:
    columns = [list(column) for column in zip(*suite.rows, strict=True)]
    models = [load(text)["model"] for text in texts]
    require_unknown_label_fails(suite, models[0])
    values = [model(*columns).tolist() for model in models]
    assert models[0](*suite.rows[0]).shape == ()
    return values


def run_trainable(suite: Suite, texts: list[str], _folder: Path) -> Values:
    table = [row[: len(suite.inputs)] for row in suite.rows]
    labels = [[row[-1] for row in suite.rows]] if suite.labels else []
    return [
        names["Model"]()(table, *labels).tolist()
        if "Model" in names
        else names["model"](table, names["parameters"], *labels).tolist()
        for names in map(load, texts)
    ]


def run_sympy(suite: Suite, texts: list[str], _folder: Path) -> Values:
    import sympy

    def value(function: Callable[..., Any], row: list[Any]) -> complex:
        try:
            return complex(function(*row))
        except (ArithmeticError, RecursionError, TypeError, ValueError):
            return math.nan

    values = []
    for text in texts:
        try:
            names = load(text)
        except (TypeError, ValueError, ZeroDivisionError):
            # SymPy will not compare a constant that is not real. `predict` must give no number.
            values.append([complex(math.nan)] * len(suite.rows))
            continue
        assert [symbol.name for symbol in names["symbols"]] == suite.inputs + list(suite.constants)
        require_unknown_label_fails(suite, names["model"])
        if suite.labels or names["expression"].has(sympy.zoo):
            values.append([value(names["model"], row) for row in suite.rows])
            continue
        plain = sympy.symbols(f"v:{len(suite.inputs)}")
        renamed = names["expression"].xreplace(dict(zip(names["symbols"], plain, strict=True)))
        function = sympy.lambdify(plain, renamed, "mpmath")
        values.append([value(function, row) for row in suite.rows])
    return values


def run_c(suite: Suite, texts: list[str], folder: Path) -> Values:
    rows = [
        ", ".join(str(suite.labels.index(v)) if isinstance(v, str) else repr(v) for v in row)
        for row in suite.rows
    ]
    table = ", ".join("{" + row.replace("nan", "NAN") + "}" for row in rows)
    inputs = ", ".join(f"rows[r][{i}]" for i in range(len(suite.inputs)))
    label = f", (int)rows[r][{len(suite.inputs)}]" if suite.labels else ""
    source = "#include <stdio.h>\n"
    main = f"static const double rows[][{len(suite.rows[0])}] = {{{table}}};\nint r = 0;\n"
    for i, text in enumerate(texts):
        source += f"#define model model{i}\n{text}#undef model\n"
        if suite.labels:
            main += f"if (!isnan(model{i}(1, -1)) || !isnan(model{i}(1, {len(rows)}))) return 1;\n"
        main += f'for (r = 0; r < {len(rows)}; ++r) printf("%.17g ", model{i}({inputs}{label}));\n'
        main += 'puts("");\n'
    (folder / "models.c").write_text(f"{source}int main(void) {{\n{main}}}\n")
    strict = ["-std=gnu99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-ffp-contract=off"]
    call(folder, "cc", *strict, "models.c", "-lm", "-o", "models")
    return read_lines(call(folder, "./models"))


def run_julia(suite: Suite, texts: list[str], folder: Path) -> Values:
    def literal(value: complex | str) -> str:
        if isinstance(value, str):
            return f"String(UInt8{list(value.encode())})"
        return repr(value).replace("nan", "NaN")

    rows = ", ".join(f"Any[{', '.join(map(literal, row))}]" for row in suite.rows)
    source = f"rows = [{rows}]\n"
    for i, text in enumerate(texts):
        source += f"module M{i}\n{text}end\n"
        source += f'for row in rows print(M{i}.model(row...)::Float64, " ") end; println()\n'
    (folder / "models.jl").write_text(source)
    return read_lines(call(folder, "julia", "--startup-file=no", "--compile=min", "models.jl"))


def column_name(index: int) -> str:
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def write_workbook(file: Path, rows: str) -> None:
    schemas = "http://schemas.openxmlformats.org"
    main = f'xmlns="{schemas}/spreadsheetml/2006/main"'
    relations = f"{schemas}/officeDocument/2006/relationships"
    media = "application/vnd.openxmlformats-officedocument.spreadsheetml"

    def link(kind: str, target: str) -> str:
        return (
            f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="r1" '
            f'Type="{relations}/{kind}" Target="{target}"/></Relationships>'
        )

    parts = {
        "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{media}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sheet.xml" ContentType="{media}.worksheet+xml"/></Types>',
        "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link("worksheet", "sheet.xml"),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{relations}"><sheets>'
        '<sheet name="models" sheetId="1" r:id="r1"/></sheets></workbook>',
        "xl/sheet.xml": f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)


def run_excel(suite: Suite, texts: list[str], folder: Path) -> Values:
    """Each formula is entered in row 2 and filled down. An error value reads as NaN."""
    width, last = len(suite.rows[0]), len(suite.rows) + 1
    sheet = '<row r="1"><c><v>0</v></c></row>'
    for number, row in enumerate(suite.rows, 2):
        sheet += f'<row r="{number}">'
        for v in row:
            if isinstance(v, str):
                sheet += f'<c t="inlineStr"><is><t>{escape(v)}</t></is></c>'
            else:
                sheet += "<c><f>NA()</f></c>" if cmath.isnan(v) else f"<c><v>{v}</v></c>"
        for i, text in enumerate(texts):
            column = column_name(width + i)
            # In a file, though not in a cell, the newer functions have a prefix.
            body = escape(text.strip().removeprefix("=")).replace("GAMMA(", "_xlfn.GAMMA(")
            rest = f' ref="{column}2:{column}{last}">{body}' if number == 2 else ">"
            sheet += f'<c r="{column}{number}"><f t="shared" si="{i}"{rest}</f></c>'
        sheet += "</row>"
    write_workbook(folder / "models.xlsx", sheet)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "computed"]
    call(folder, "soffice", profile, *convert, "models.xlsx")
    with zipfile.ZipFile(folder / "computed/models.xlsx") as archive:
        computed = ElementTree.fromstring(archive.read("xl/worksheets/sheet1.xml"))
    cells = {
        cell.get("r"): math.nan if cell.get("t") == "e" else float(cell.findtext("{*}v", ""))
        for cell in computed.iterfind(".//{*}c")
    }
    return [
        [cells[f"{column_name(width + i)}{number}"] for number in range(2, last + 1)]
        for i in range(len(texts))
    ]


def compile_latex(texts: list[str], folder: Path) -> None:
    body = "".join(f"\\[{text.strip()}\\]\n" for text in texts)
    (folder / "models.tex").write_text(
        "\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n"
        f"{body}\\typeout{{Reached the end}}\\end{{document}}\n",
        encoding="utf-8",
    )
    log = call(folder, "pdflatex", "-halt-on-error", "-no-shell-escape", "models.tex")
    assert "Reached the end" in log and "invalid in math mode" not in log, log


RUNNERS = {
    "c": run_c,
    "numpy": run_arrays,
    "torch": run_arrays,
    "jax": run_arrays,
    "sympy": run_sympy,
    "julia": run_julia,
    "excel": run_excel,
}
