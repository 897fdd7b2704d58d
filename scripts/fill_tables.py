#!/usr/bin/python3
"""Fills in the table after each `<!-- parameters: NAME -->` in the docs, from the scene schema."""
import json
import pathlib
import re
from collections.abc import Iterator
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[1]
MARKER_AND_TABLE = re.compile(r"^(<!-- parameters: (\S+) -->)\n?(?:\n?(?:\|.*\n?)+)?", re.M)

Table = dict[str, dict[str, Any]]  # the schema of each parameter, by name


def tables_in(schema: Any) -> Iterator[tuple[str, Table]]:
    """Yields the name and the rows of each table of parameters in the schema."""
    if isinstance(schema, dict) and "x-parameters" in schema:
        yield schema["x-parameters"], {name: row for name, row in schema["properties"].items()
                                       if "x-unit" in row}
    elif isinstance(schema, (dict, list)):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from tables_in(part)


def markdown(table: Table) -> str:
    lines = ["| Parameter | Default | Range | Unit | Meaning |", "|---|---|---|---|---|"]
    for name, row in table.items():
        span = f"{row['minimum']:g} to {row['maximum']:g}" if "minimum" in row else "true or false"
        default = f"{row['default']:g}" if "minimum" in row else json.dumps(row["default"])
        lines.append(f"| `{name}` | {default} | {span} | {row['x-unit']} | {row['description']} |")
    return "\n".join(lines)


def filled(text: str, tables: dict[str, Table]) -> str:
    return MARKER_AND_TABLE.sub(lambda found: f"{found[1]}\n{markdown(tables[found[2]])}\n", text)


def main() -> None:
    tables = dict(tables_in(json.loads((ROOT / "protocol/scene.schema.json").read_bytes())))
    for page in sorted(ROOT.glob("docs/*.md")):
        text = page.read_text("utf-8")
        try:
            page.write_text(filled(text, tables), "utf-8")
        except KeyError as name:
            raise SystemExit(f"{page}: there is no table {name}, only {', '.join(tables)}")


if __name__ == "__main__":
    main()
