"""Help, versions and exit codes."""
import re
import subprocess

import pytest

from support.process import TIMEOUT
from support.programs import BIN, error_output

SUBCOMMANDS = ["play", "rooms", "records", "results", "class", "discover", "ping", "load", "admin",
               "scenes", "show", "check", "solve", "describe", "grade", "generate", "env", "sim",
               "replay", "parameters", "schema"]
COMMANDS = ["ferryd", "ferryctl", *(f"ferryctl {name}" for name in SUBCOMMANDS)]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_version_and_an_unknown_flag(ferry, command):
    words = command.split()
    helped, version = ferry.run(*words, "--help"), ferry.run(*words, "--version")
    assert (helped.returncode, helped.stderr, version.returncode, version.stderr) == (0, "", 0, "")
    assert helped.stdout.startswith(f"Usage: {command} ")
    assert re.fullmatch(rf"{words[0]} \d+\.\d+\.\d+ \(protocol \d+\)\n", version.stdout)
    said = error_output(ferry.run(*words, "--verison"), 2)
    assert "Did you mean --version?" in said and f"'{command} --help'" in said


def test_the_help_lists_every_subcommand(ferry):
    assert re.findall(r"^  (\w+) ", ferry.run("ferryctl", "--help").stdout, re.M) == SUBCOMMANDS


@pytest.mark.parametrize("command, advice", [
    ("ferryd extra", "did not expect 'extra'"),
    ("ferryd --port", "--port needs a value"),
    ("ferryctl", "needs SUBCOMMAND"),
    ("ferryctl paly", "Did you mean 'play'?"),
    ("ferryctl play", "either HOST[:PORT] or --local"),
    ("ferryctl play --local 127.0.0.1:0", "either HOST[:PORT] or --local"),
    ("ferryctl play --local --mode solo", "must be coop or race"),
    ("ferryctl play --local --patience=0", "must be from 1 to"),
    ("ferryctl play --local --server-key abc", "32 hex digits"),
    ("ferryctl play --local --practice=yes", "--practice takes no value"),
    ("ferryctl rooms", "needs HOST[:PORT]"),
    ("ferryctl play --local --code CCC-CCCC", "leave out --local"),
    ("ferryctl play http://127.0.0.1:1/c/CCC-CCCC --room hall", "leave out --room"),
    ("ferryctl play http://127.0.0.1:1/r/hall --code CCC-CCCC", "only the server's link"),
    ("ferryctl play 127.0.0.1:1 --stay", "needs --code"),
    ("ferryctl class mraks", "Did you mean 'marks'?"),
    ("ferryctl class add 127.0.0.1:1 3B", "needs HOST[:PORT] CLASS NAME..."),
    ("ferryctl class create 127.0.0.1:1 Year 5", "did not expect '5'"),
    ("ferryctl class approve 127.0.0.1:1 3B Ann --all", "either a pupil or --all"),
    ("ferryctl class approve 127.0.0.1:1 3B --all --as Ann", "name one pupil"),
    ("ferryctl class recode 127.0.0.1:1 3B --class --teachers", "either --class or --teachers"),
    ("ferryctl class assign 127.0.0.1:1 3B easy --due 2027-02-29", "is not a date"),
    ("ferryctl class assign 127.0.0.1:1 3B easy --live 1.5", "not a round's time"),
    ("ferryctl class assign 127.0.0.1:1 3B easy --live 5 --due 2027-01-15", "--due or --live"),
    ("ferryctl class set 127.0.0.1:1 3B --chat maybe", "must be on or off"),
    ("ferryctl class marks 127.0.0.1:1 3B --csv --json", "either --csv or --json"),
    ("ferryctl ping", "needs HOST[:PORT]"),
    ("ferryctl load", "needs HOST[:PORT]"),
    ("ferryctl load 127.0.0.1:1 --clients 0", "--clients must be a whole number from 1 to 4000"),
    ("ferryd --discovery maybe", "must be true or false"),
    ("ferryctl scenes extra", "did not expect 'extra'"),
    ("ferryctl show", "needs SCENE"),
    ("ferryctl show one two", "did not expect 'two'"),
    ("ferryctl check", "needs SCENE"),
    ("ferryctl parameters", "needs SCENE"),
    ("ferryctl schema sphere", "did not expect 'sphere'"),
    ("ferryctl solve", "needs SCENE"),
    ("ferryctl solve priests-and-devils --dot --json", "either --dot or --json"),
    ("ferryctl solve priests-and-devils --max-loads 0", "--max-loads must be a whole number"),
    ("ferryctl sim --ticks 1", "needs SCENE"),
    ("ferryctl sim sphere", "needs --ticks N"),
    ("ferryctl sim sphere --ticks -1", "--ticks must be a whole number"),
    ("ferryctl sim sphere --ticks 1 --csv --json", "either --csv or --json"),
    ("ferryctl sim sphere --ticks 1 --set max_speed", "NAME=VALUE"),
    ("ferryctl sim sphere --ticks 1 --set max_speed=fast", "expected a number"),
])
def test_wrong_usage_exits_2(ferry, command, advice):
    assert advice in error_output(ferry.run(*command.split()), 2)


@pytest.mark.parametrize("arguments", [["scenes"], ["play", "--local", "--json"],
                                       ["sim", "four-priests", "--ticks", "999"]], ids=" ".join)
def test_output_that_cannot_be_written_is_a_failure(ferry, arguments):
    with open("/dev/full", "w") as full:
        result = subprocess.run([BIN / "ferryctl", *arguments], env=ferry.env, input="", text=True,
                                stdout=full, stderr=subprocess.PIPE, timeout=TIMEOUT)
    assert result.returncode == 1
    assert result.stderr == "ferryctl: Its output could not be written.\n"
