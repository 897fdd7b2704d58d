"""Names are any Unicode, and nobody's text can drive a terminal."""
import json
import re

import pytest

from support.programs import error_output

# An escape sequence, a bell, a one-byte CSI, line breaks and a change of writing direction.
NASTY = "a\x1b[2Jb\x07\x9b1m\r\nc\u2028\u202e\x7f"
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def test_a_name_is_any_unicode(ferry):
    server = ferry.server()
    host = ferry.text_player(server, "Host")
    for typed, shown in [("李明", "李明"), ("مريم", "مريم"), ("🙂" * 32, "🙂" * 32), ("%s%n", "%s%n"),
                         ("  Mary   Ann ", "Mary Ann"), ("Zoe\u0308", "Zoë")]:
        assert ferry.player(server, typed).room["you"] == shown
        assert host.out.next() == f"{shown} joined."
        server.err.next_with(f'"{shown}" joined')


@pytest.mark.parametrize("name, advice", [
    ("", "visible"), ("   ", "visible"), ("\u200b\u2060", "visible"), ("\u3164", "visible"),
    ("\u0301", "visible"), (b"Ann\xff", "UTF-8"), (b"\xed\xa0\x80", "UTF-8"),
    (b"\xc0\x80", "UTF-8"), (NASTY, "control characters"), ("x" * 33, "at most 32"),
], ids=ascii)
def test_a_bad_name_is_refused(ferry, name, advice):
    server = ferry.server()
    for flag in "--name", "--room":
        said = error_output(ferry.play(server, flag, name))
        assert advice in said and "(bad_name)" in said and not CONTROL.search(said)


def test_a_name_that_is_taken_or_only_looks_different_gets_a_suffix(ferry):
    server = ferry.server()
    assert ferry.player(server, "Zoë").room["you"] == "Zoë"
    for typed, shown in [("Zoë", "Zoë (2)"), ("Zoe\u0308", "Zoë (3)"), ("ZOË", "ZOË (4)"),
                         ("Ｚｏë", "Ｚｏë (5)"), ("Z\u200boë", "Z\u200boë (6)"),
                         ("Zoë (2)", "Zoë (2) (2)"), ("Zoe", "Zoe")]:
        assert ferry.player(server, typed).room["you"] == shown


def test_greek_and_cyrillic_look_alikes_are_one_name_for_people_but_not_for_rooms(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--room", "A")
    for typed, suffix in ("\u0410nn", 2), ("\u0391NN", 3):
        assert ferry.player(server, typed, "--room", "A").room["you"] == f"{typed} ({suffix})"
    ann.catch_up()
    ann.do("kick", name="Ann (2)")
    assert ann.events("kicked")[-1]["name"] == "\u0410nn (2)"
    assert ferry.player(server, "Ann", "--room", "\u0410").room["you"] == "Ann"


def test_the_default_name_is_the_login_name_if_that_will_do(ferry):
    server = ferry.server()
    for login, name in ("ann", "ann"), ("", "Player"):
        assert f"You are {name}," in ferry.play(server, env={"USER": login}).stdout


def test_control_characters_reach_no_terminal_and_no_log(ferry):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann"), ferry.text_player(server, "Bob")
    ann.do("say", text=NASTY)
    for scene in NASTY, f"./{NASTY}", str(ferry.scene(title=NASTY)), str(ferry.scene(id=NASTY)):
        assert ann.refusal("change_scene", scene=scene) in ("unknown_scene", "bad_scene")
    for command in {"do": NASTY}, {"do": "board", "role": NASTY}, {"do": "sail", NASTY: 1}:
        assert ann.refusal(command) == "bad_command"
    for verb in "say ", "board ", "scene ", "":
        bob.write(verb.encode() + NASTY.replace("\n", "").encode() + b"\xff")
    assert bob.end_input() == ann.end_input() == 0
    server.err.next_with("closed")

    chats = [line for line in bob.out.all if " says: " in line]
    assert [line[:17] for line in chats] == [
        f"{name} says: a\ufffd[2Jb\ufffd" for name in ("Ann", "Bob")]
    assert chats[0].endswith("c \ufffd\ufffd"), "a line break must not begin a forged line"
    values = [value for event in ann.out.all for value in event.values() if isinstance(value, str)]
    assert not CONTROL.search("".join(values + bob.out.all + bob.err.all + server.err.all))


@pytest.mark.parametrize("arguments", [
    ["ferryctl", NASTY], ["ferryctl", "play", NASTY], ["ferryctl", "play", f"--{NASTY}"],
    ["ferryctl", "play", "--local", "--mode", NASTY], ["ferryctl", "show", NASTY],
    ["ferryctl", "check", "--json", f"./{NASTY}"], ["ferryd", "--port", NASTY],
    ["ferryd", "--config", NASTY],
], ids=lambda arguments: json.dumps(arguments[:3]))
def test_an_error_does_not_echo_control_characters(ferry, arguments):
    result = ferry.run(*arguments)
    assert "[2j" in result.stderr.lower()
    assert not CONTROL.search(result.stdout + result.stderr)
