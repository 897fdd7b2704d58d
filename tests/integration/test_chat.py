"""Chat."""
import pytest


def test_everyone_in_the_room_gets_each_line_once_and_in_order(ferry):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann"), ferry.player(server, "李明", "--spectate")
    ann.do("pause")  # which stops moves, but not talk
    lines = [(ann, "Ann", 'Two "devils" \\ 100%s'), (bob, "李明", "你好 🙂"), (ann, "Ann", "é" * 300)]
    for speaker, _, text in lines:
        speaker.do("say", text=text)
    for listener in ann, bob:
        listener.do("state")
        assert listener.events("chat") == [
            {"event": "chat", "name": name, "text": text} for _, name, text in lines]


@pytest.mark.parametrize("text", ["", "  ", "\u200b", "x" * 601, 7, None],
                         ids=["empty", "spaces", "invisible", "long", "number", "null"])
def test_invalid_chat_is_refused(ferry, text):
    ann = ferry.player(ferry.server(), "Ann")
    assert ann.refusal("say", text=text) == "bad_command"
    ann.do("state")
    assert ann.events("chat") == []
