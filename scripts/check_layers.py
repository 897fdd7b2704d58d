"""Checks the product's includes against layers.txt, and that they form no cycle.

It prints one line for each problem, and exits with 1 if there are any.
"""
import graphlib
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

PRODUCT = ("protocol", "common", "server", "client")
MAX_FILES_IN_FOLDER = 30

# The headers that each file includes. Both are paths from the top of the tree.
Includes = dict[str, list[str]]


def read_includes(root: Path) -> Includes:
    includes: Includes = {}
    for path in sorted(path for top in PRODUCT for path in (root / top).rglob("*")):
        if path.suffix in (".c", ".h", ".def"):
            names = re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', path.read_text("utf-8"), re.M)
            includes[str(path.relative_to(root))] = [
                os.path.relpath(path.parent / name, root) if (path.parent / name).exists() else name
                for name in names]
    return includes


def read_rules(kind: str) -> list[tuple[str, str]]:
    text = Path(__file__).with_name("layers.txt").read_text("utf-8")
    return re.findall(rf"^{kind} (\S+): (.+)$", text, re.M)


def diverge(file: str, header: str) -> tuple[str, str, str]:
    """Returns the deepest folder that holds both, and the folder within it that holds each."""
    shared = os.path.commonpath([os.path.dirname(file), os.path.dirname(header)]) or "."
    own, other = (os.path.relpath(os.path.dirname(path), shared).split("/")[0]
                  for path in (file, header))
    return shared, own, other


def project_includes(includes: Includes) -> Iterator[tuple[str, str]]:
    for file, headers in includes.items():
        yield from ((file, header) for header in headers if header.startswith(PRODUCT))


def check_order(includes: Includes) -> Iterator[str]:
    orders = {folder: names.split() for folder, names in read_rules("order")}
    for file, header in project_includes(includes):
        shared, own, other = diverge(file, header)
        if shared not in orders or own == other:
            continue
        order = orders[shared]
        if unlisted := {own, other} - set(order):
            yield f"{shared}/{min(unlisted)} has no place in the order of {shared}."
        elif order.index(other) > order.index(own):
            yield f"{file} includes {header}, which is in a higher layer."


def check_cycles(includes: Includes) -> Iterator[str]:
    """Looks in each folder for a cycle among its folders, and for one among its modules."""
    graphs: dict[tuple[str, bool], dict[str, dict[str, str]]] = defaultdict(dict)
    for file, header in project_includes(includes):
        shared, own, other = diverge(file, header)
        in_one_folder = own == other
        if in_one_folder:
            own, other = Path(file).stem, Path(header).stem
        if own != other:
            graphs[shared, in_one_folder].setdefault(own, {})[other] = f"{file} includes {header}"
    for graph in graphs.values():
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            cycle = error.args[1]
            steps = (graph[user][used] for used, user in zip(cycle, cycle[1:]))
            yield f"There is a cycle: {', and '.join(steps)}."


def visible_headers(includes: Includes, file: str) -> dict[str, str]:
    """Maps each header that the file sees, directly or not, to the file that includes it."""
    includers: dict[str, str] = {}
    pending = [file]
    while pending:
        includer = pending.pop()
        for header in includes.get(includer, []):
            if header not in includers:
                includers[header] = includer
                pending.append(header)
    return includers


def check_visibility(includes: Includes) -> Iterator[str]:
    rules = read_rules("forbid")
    rules += [(f"(?!{files})", headers) for files, headers in read_rules("only")]
    for file in includes:
        hidden = [re.compile(headers) for files, headers in rules if re.match(files, file)]
        for header, includer in visible_headers(includes, file).items():
            if any(pattern.match(header) for pattern in hidden):
                through = "" if includer == file else f" through {includer}"
                yield f"{file} includes {header}{through}, which it may not see."


def check_folder_sizes(includes: Includes) -> Iterator[str]:
    for folder, count in Counter(Path(file).parent for file in includes).items():
        if count > MAX_FILES_IN_FOLDER:
            yield f"{folder} holds {count} source files, and the most is {MAX_FILES_IN_FOLDER}."


def main() -> int:
    includes = read_includes(Path(sys.argv[1]))
    if not includes:
        sys.exit(f"There are no source files in {sys.argv[1]}.")
    checks = (check_order, check_cycles, check_visibility, check_folder_sizes)
    problems = sorted({problem for check in checks for problem in check(includes)})
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
