"""The man pages agree with --help. Only a build with the window has all three programs."""
import re

from support.programs import ROOT


def documented_flags(page):
    text = (ROOT / f"packaging/man/{page}.6").read_text().replace("\\-", "-")
    return set(re.findall(r"--[a-z][a-z-]*", text))


def helped_flags(ferry, *command):
    """The flags of a command and of all its subcommands."""
    text = ferry.run(*command, "--help").stdout
    flags = set(re.findall(r"^  (--\S+)", text, re.M))
    if text.splitlines()[0].endswith("SUBCOMMAND"):
        for name in re.findall(r"^  (\w+) ", text, re.M):
            flags |= helped_flags(ferry, *command, name)
    return flags


def test_the_pages_of_the_server_and_the_tool_have_exactly_their_flags(ferry):
    for program in "ferryd", "ferryctl":
        assert documented_flags(program) == helped_flags(ferry, program), program


def test_the_page_of_the_window_has_the_flags_that_it_does_not_share_with_the_tool(ferry):
    helped = helped_flags(ferry, "ferry")
    assert helped - helped_flags(ferry, "ferryctl", "play") <= documented_flags("ferry") <= helped
