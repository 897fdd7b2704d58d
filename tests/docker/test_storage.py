"""The data folder on a volume, through `docker kill`, and on a disk that really fills."""
from support.containers import docker, new_name
from support.programs import SOLUTION


def test_a_game_and_its_record_survive_docker_kill(lan):
    options = ["--volume", f"{new_name('data')}:/data"]
    server = lan.server("--tick-rate", "250", options=options)
    address = lan.address_of(server)
    ann, bob = lan.player(server, "Ann", "--practice"), lan.player(server, "Bob")
    for turn, move in enumerate(SOLUTION):
        player = bob if turn % 2 else ann
        player.send(move)
        if turn in (3, 10):
            docker("kill", server.name)
            docker("start", server.name)
            assert lan.address_of(server) == address
        assert player.answer() == {"event": "ok"}
        assert player.state()["crossings"] == turn + 1
    docker("kill", server.name)
    docker("start", server.name)
    assert bob.state()["status"] == "won"
    assert sorted((row["name"], row["cost"]) for row in bob.ask("records")["records"]) == [
        ("Ann", 11), ("Bob", 11)]
    assert "main" in docker("exec", server.name, "ferryctl", "admin", "rooms")


def test_a_full_disk_refuses_moves_until_there_is_space(lan):
    server = lan.server("--tick-rate", "250", options=["--tmpfs", "/data:size=4m,uid=7458"])
    ann = lan.player(server, "Ann", "--practice")
    ann.do(SOLUTION[0])
    docker("exec", server.name, "sh", "-c", "! cat /dev/zero >/data/filler")
    assert ann.refusal(SOLUTION[1]) == "storage"
    server.err.next_with("the disk is full")
    docker("exec", server.name, "rm", "/data/filler")
    server.err.next_with("takes changes again")
    assert ann.after(SOLUTION[1])["crossings"] == 2
