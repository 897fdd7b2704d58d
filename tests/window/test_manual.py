"""Runs the manual's shell commands as they are written, against a server that the test starts."""
import re
import subprocess

import pytest

from support.process import TIMEOUT
from support.programs import BIN, ROOT, SOLUTION

# These commands build, install or need Docker. tests/docker and tests/packages cover them. The last
# starts the server behind nginx, and tests/browser/test_nginx.py runs it.
HEAVY = ("scripts/", "docker", "sudo ", "ferryd --bind 127.0.0.1 --public-url")
BLOCKS = [pytest.param(block, id=f"{page.stem}-{number}")
          for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
          for number, block in enumerate(re.findall(r"```sh\n(.*?)```", page.read_text(), re.S))
          if not any(line.startswith(HEAVY) for line in block.splitlines())]
# A window would stay open, so --screenshot makes each one exit after a second.
PRELUDE = 'ferry() { command ferry "$@" --quality low --size 800x600 --screenshot shot.png; }\n'


def win_a_record(ferry, server):
    ann = ferry.player(server, "Ann")
    for move in SOLUTION:
        ann.do(move)
    return ann.out.wait_until(lambda: ann.events("ranking"), "a ranking")[0]["replay"]


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_of_commands_succeeds(ferry, displays, block):
    data = ferry.new_path("data")
    server = ferry.server("--data", data)
    block = re.sub(r"example\.org|192\.168\.1\.20", server.address, block)
    assert not re.search(r"\.org|\b(?!127\.)\d+\.\d+\.\d+\.\d+", block), "it names another host"
    if "replay get" in block:
        block = re.sub(r"\b[0-9a-f]{16}\b", win_a_record(ferry, server), block)
    env = {**ferry.env, "PATH": f"{BIN}:/usr/bin:/bin"}
    env.update({"FERRY_DATA": str(data)} if " admin " in block else {})
    env.update(displays().env if re.search("^ferry ", block, re.M) else {})
    result = subprocess.run(["bash", "-eo", "pipefail", "-c", PRELUDE + block], cwd=ferry.folder,
                            env=env, capture_output=True, text=True, timeout=TIMEOUT)
    assert result.returncode == 0, result.stderr
