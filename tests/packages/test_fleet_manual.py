"""Runs the Docker commands of docs/fleet.md as they are written, under the test's own names."""
import contextlib
import re
import shlex
import subprocess

from fleet.compose import ComposeFleet
from support.containers import COMMAND_TIMEOUT, RUN, find_compose, new_name
from support.postgres import wait_for
from support.programs import ROOT, SOLUTION

PAGE = (ROOT / "docs/fleet.md").read_text()


def run(fleet, script):
    single = [*find_compose(), "-f", ROOT / "docker/compose.yaml", "-p", fleet.project]
    for file, command in ("compose.fleet.yaml", fleet.command), ("compose.yaml", single):
        script = script.replace(f"docker compose -f docker/{file}", shlex.join(map(str, command)))
    script = script.replace("ferry-data:", f"{fleet.env['FERRY_VOLUME']}:")
    subprocess.run(["bash", "-ec", script], cwd=fleet.ferry.folder, env=fleet.env, check=True,
                   stdin=subprocess.DEVNULL, timeout=COMMAND_TIMEOUT)


def block_with(text):
    block, = (block for block in re.findall(r"```sh\n(.*?)```", PAGE, re.S) if text in block)
    return block


def test_a_server_moves_into_a_fleet_that_is_upgraded_and_restored(tmp_path):
    with contextlib.closing(ComposeFleet(tmp_path)) as fleet:
        first = fleet.nodes[0]
        fleet.env.update(FERRY_VOLUME=new_name("data"), FERRY_IMAGE=f"{RUN}:server",
                         FERRY_PUBLISH=first.address)
        run(fleet, "docker compose -f docker/compose.yaml up -d")
        ann = fleet.ferry.player(first, "Ann", "--practice", "--patience", COMMAND_TIMEOUT)
        ann.do(SOLUTION[0])

        run(fleet, block_with("--import"))
        fleet.await_ready()
        run(fleet, block_with("admin nodes"))
        assert ann.after(SOLUTION[1])["crossings"] == 2

        before = {node.container for node in fleet.nodes}
        run(fleet, block_with("--force-recreate"))
        fleet.await_ready()
        assert not before & {node.container for node in fleet.nodes}
        assert ann.after(SOLUTION[2])["crossings"] == 3

        run(fleet, block_with("pg_dump"))
        assert (tmp_path / "ferry.dump").stat().st_mode & 0o777 == 0o600
        ann.do(SOLUTION[3])
        run(fleet, block_with("pg_restore"))
        wait_for(lambda: ann.state()["crossings"] == 3, "the game of the backup")
