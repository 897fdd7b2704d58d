"""`ferryctl play` in text mode, as someone with a screen reader would use it."""
import re

import pytest

from support.programs import CASES, SOLUTION, cross

STATE = re.compile(r"Near bank: (.*)\. Far bank: (.*)\. The boat is at the (\w+) bank, "
                   r"with (.*) aboard\. (\d+) crossings? so far\.")


def transcript(ferry, typed, *flags):
    """Returns the lines of the introduction, and the lines after it."""
    result = ferry.play(ferry.server(), "--name", "Ann", *flags, stdin="\n".join(typed))
    assert (result.returncode, result.stderr) == (0, "")
    greeting, rest = result.stdout.split("Type help to hear the commands.\n")
    return greeting.splitlines(), rest.splitlines()


def counts(phrase):
    return {role: int(count) for count, role in re.findall(r"(\d+) (priest|devil)", phrase)}


def test_the_greeting_gives_the_goal_the_rules_the_people_and_the_clock(ferry):
    greeting = " ".join(transcript(ferry, [])[0])
    for fact in ["Priests and Devils.", "Take everyone to the far bank in a boat that seats 2.",
                 "Never let devils outnumber priests.", "passengers count with its bank",
                 "You are Ann", "You are playing.", "Near bank: 3 priests and 3 devils.",
                 "2 minutes on the clock"]:
        assert fact in greeting


def test_a_whole_game_says_where_everyone_is_after_each_step(ferry):
    typed = []
    for move in SOLUTION:
        load = [role for role, count in move["load"].items() for _ in range(count)]
        typed += [*(f"board {role}" for role in load), "sail", *(f"land {role}" for role in load)]
    _, heard = transcript(ferry, typed, "--practice")
    assert heard.pop() == "Your best yet: you are number 1 on the board."
    assert len(heard) == 2 * len(typed), "a deed and a state for each, and no chatter"
    assert heard[-1].startswith("Won! Everyone reached the far bank in 11 crossings.")
    assert all(re.fullmatch(r"[A-Z][\w ,.:!]*\.", line) for line in heard), "only sentences"

    places, boat, crossings = {"near": {"priest": 3, "devil": 3}, "far": {}, "boat": {}}, "near", 0
    for line, deed, state in zip(typed[:-1], heard[::2], heard[1::2]):
        verb, _, role = line.partition(" ")
        if verb == "sail":
            boat, crossings = "far" if boat == "near" else "near", crossings + 1
            assert deed == f"You sent the boat to the {boat} bank."
        else:
            source, target = (boat, "boat") if verb == "board" else ("boat", boat)
            places[source][role] -= 1
            places[target][role] = places[target].get(role, 0) + 1
            assert deed == f"You put a {role} {'in the boat' if verb == 'board' else 'ashore'}."
        near, far, docked, aboard, so_far = STATE.fullmatch(state).groups()
        assert (docked, int(so_far)) == (boat, crossings)
        assert [counts(near), counts(far), counts(aboard)] == [
            {role: count for role, count in place.items() if count} for place in places.values()]


def test_a_crossing_can_be_typed_as_it_is_said(ferry):
    _, heard = transcript(ferry, ["Cross two devils", "cross a devil to the near bank",
                                  "  CROSS priest, devil "], "--practice")
    assert heard[::2] == ["You sent 2 devils to the far bank.",
                          "You sent 1 devil to the near bank.",
                          "You sent 1 priest and 1 devil to the far bank."]
    assert heard[-1] == ("Lost. On the far bank, counting the boat, 2 devils outnumbered 1 priest. "
                         "The devils have had their supper. Type undo to take that back. "
                         "Type restart to play again.")


@pytest.mark.parametrize("typed, reply", [
    ("sial", 'There is no command "sial". Did you mean "sail"?'),
    ("land devil", "No devil is in the boat."),
    ("board", "Say who boards. board ROLE:"),
    ("board 2", "The move is cut short. Add the name of a role. board ROLE:"),
    ("board bishop", 'Found "bishop", expected "priest" or "devil". board ROLE:'),
    ("cross 2 bishops", 'Found "bishops", expected "priest" or "devil". cross 2 ROLE'),
    ("cross", "Say who goes. cross 2 ROLE"),
    ("say", "That was not understood. say TEXT:"),
])
def test_a_mistake_is_explained_without_json(ferry, typed, reply):
    [heard] = transcript(ferry, [typed])[1]
    assert heard.startswith(f"Refused: {reply}")


def test_a_command_that_changes_nothing_still_gets_a_reply(ferry):
    assert transcript(ferry, ["resume", "play"])[1] == ["That changed nothing."] * 2
    assert transcript(ferry, ["watch", "watch"])[1] == [
        "You are watching.", "That changed nothing."]


def test_help_names_every_command_and_the_questions_repeat_the_greeting(ferry):
    greeting, heard = transcript(ferry, ["rules", "who", "look", "help"])
    assert heard[:len(greeting)] == greeting
    commands = " ".join(line.split(":")[0] for line in heard[len(greeting):])
    assert set(re.findall(r"\w+", commands)) >= set(
        "board land sail cross look rules who say watch play pause resume restart quit".split())


@pytest.mark.parametrize("puzzle, rule", [
    ("heavy-family", "It bears a weight of 2: an adult weighs 2 and a child 1."),
    ("priests-3-crew-2", "It needs a crew of 2."),
    ("wolf-goat-cabbage", "Only the farmer can row. Unless the farmer is there, never leave the"),
    ("couples-3-island-stop", "Every trip stops at the island."),
])
def test_the_rules_of_any_puzzle_are_told(ferry, puzzle, rule):
    assert rule in transcript(ferry, [], "--scene", CASES / f"{puzzle}.json")[0][1]


def test_a_spectator_is_told_who_did_what(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice")
    cy = ferry.text_player(server, "Cy", "--spectate")
    assert "You are watching. Playing: Ann (owner). Watching: Cy." in "".join(cy.out.all)
    bob = ferry.player(server, "Bob")
    bob.do("say", text="Watch this")
    bob.do(cross("far", priests=2))
    assert [cy.out.next() for _ in range(4)] == [
        "Bob joined.", "Bob says: Watch this", "Bob sent 2 priests to the far bank.",
        "Lost. On the near bank, 3 devils outnumbered 1 priest. The devils have had their supper. "
        "Ann can restart the game."]
    assert ann.end_input() == 0
    assert [cy.out.next() for _ in range(2)] == ["Ann left.", "Bob now owns the room."]


def test_the_clock_gives_a_warning_before_it_runs_out(ferry):
    ann = ferry.text_player(ferry.server(), "Ann", "--scene", ferry.scene(time_limit=12))
    ann.write("board devil")
    assert ann.out.next_with("Lost.").startswith("Lost. The clock ran out.")
    assert ann.out.all[-2].endswith(" 10 seconds left.")
