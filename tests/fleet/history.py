"""Checks what the players were told against what PostgreSQL holds. Nobody may be playing."""
import collections

from support.replays import Reader, Replay

CROSS = 99
PARTS_PER_GAME = 3  # of which the first is the log


def crossings_in(entries):
    """A `cross` has a bank, the size of its load, and the load."""
    return [tuple(fields[2:]) for _, _, number, fields in entries if number == CROSS]


def replay_of(digits):
    return Replay.parse(bytes.fromhex(digits))


def stored_game(database, room, game=0):
    log = b"".join(bytes.fromhex(digits) for digits, in database.query(
        f"SELECT encode(bytes, 'hex') FROM pieces WHERE room LIKE '{room}'"
        f" AND part = {game * PARTS_PER_GAME} ORDER BY at"))
    return crossings_in(Reader(log).entries())


def stored_wins(database):
    """Returns each player's wins in order, as the replay's id and the replay."""
    wins = collections.defaultdict(list)
    for code, digits in database.query(
            "SELECT code, encode(string_agg(bytes, '' ORDER BY piece), 'hex')"
            " FROM wins JOIN replays ON win = id GROUP BY id ORDER BY id"):
        replay = replay_of(digits)
        name, = replay.names
        wins[name].append((code, replay))
    return wins


def check_games(what, stored, told):
    for number, (found, expected) in enumerate(zip(stored, told), 1):
        assert found == expected, f"{what}: game {number} is stored as {found}, not {expected}"
    assert len(stored) == len(told), f"{what}: {len(stored)} games are stored, not {len(told)}"


def check_record(database, account, wins, is_last_held):
    """The record is the best of the wins that count. A frozen node's game may be `slowed`, and a
    crash may lose the message that says so, so a win without a verdict may count or not."""
    verdicts = {event["replay"]: event["verdict"] for event in account.player.events("ranking")}
    assert set(verdicts) <= {code for code, _ in wins}, f"{account.name}: a ranked win is lost"
    possible = [None]
    for code, _ in sorted(wins[:-1] if is_last_held else wins,
                          key=lambda win: (win[1].cost, win[1].ticks)):
        if verdicts.get(code, "ranked") in ("ranked", "not_better"):
            possible.append(code)
            if code in verdicts:
                possible.remove(None)
                break
    records = [code for code, in database.query(
        f"SELECT code FROM records JOIN wins ON win = id WHERE name = '{account.name}'")] or [None]
    assert len(records) == 1 and records[0] in possible, (
        f"{account.name}: the records are {records}, and not one of {possible}")


def check_race(database, race):
    finished = race.rounds - race.is_running
    told = sorted((number, account.name, len(game)) for account in race.accounts
                  for number, game in enumerate(account.won[:finished], 1))
    stored = sorted((int(number), name, int(cost)) for number, name, cost in database.query(
        "SELECT number, name, cost FROM results JOIN rounds ON round = id"))
    assert stored == told, f"the results are {stored}, not {told}"
    for account in race.accounts if race.rounds else ():
        check_games(f"{account.name}'s copy",
                    [stored_game(database, race.room, account.look()["game"])], [account.game])


def check_homework(fleet, homework):
    account, = homework.accounts
    check_games("the pupil's wins", [
        crossings_in(replay_of(digits).log) for digits, in fleet.database.query(
            "SELECT encode(replay, 'hex') FROM work_replays ORDER BY assignment, attempt")],
        account.won)
    told = [(len(game), 1) for game in account.won]
    if not account.has_won:
        room = f"class-game/%/{len(account.won) + 1:08x}"
        check_games("the pupil's game", [stored_game(fleet.database, room)], [account.game])
        told += [(None, 1)] * bool(account.game)
    pupil, = homework.teach(fleet.nodes[0], "marks")
    marks = [(work["cost"], work["attempts"]) for work in pupil["work"]]
    assert marks == told + [(None, 0)] * (homework.assigned - len(told)), (
        f"the marks are {marks[:len(told) + 1]}, not {told}")


def check_history(fleet, players):
    """Every confirmed crossing is stored once and in order, and no other is."""
    database, race = fleet.database, players.race
    wins = stored_wins(database)
    for group in (*players.solos, race):
        for account in group.accounts:
            own = wins[account.name]
            check_games(f"{account.name}'s wins",
                        [crossings_in(replay.log) for _, replay in own], account.won)
            check_record(database, account, own,
                         is_last_held=group is race and race.is_running and account.has_won)
    for solo in players.solos:
        check_games(f"{solo.room}'s room", [stored_game(database, solo.room)],
                    [solo.accounts[0].game])
    check_race(database, race)
    check_homework(fleet, players.homework)
