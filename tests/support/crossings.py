"""Builds river crossings that are too large to keep as files."""


def crossing(cast, seats, rules=(), **boat):
    return {"format": 1, "kind": "crossing", "id": "made", "cast": cast,
            "boat": {"seats": seats, **boat}, "rules": list(rules)}


def bridge(walkers):
    return crossing([{"role": f"walker-{pace}", "pace": pace}
                     for pace in range(1, walkers + 1)], 2)


def couples(count, seats):
    husbands, wives = ([f"{word}-{i}" for i in range(count)] for word in ("husband", "wife"))
    rules = [{"victim": wife, "threat": [other for other in husbands if other != husband],
              "unless": husband} for husband, wife in zip(husbands, wives)]
    return crossing([{"role": role} for role in husbands + wives], seats, rules)


def unlike_couples(count, seats):
    """Each husband has a pace of his own, so no two couples are interchangeable."""
    scene = couples(count, seats)
    for pace, husband in enumerate(scene["cast"][:count], start=1):
        husband["pace"] = pace
    return scene


def balanced_cast():
    """The largest cast and boat, where a load is safe only if it has the same number of each
    role."""
    roles = [f"role-{i}" for i in range(64)]
    rules = [{"victim": role, "outnumbered_by": roles[i - 1]} for i, role in enumerate(roles)]
    return crossing([{"role": role, "count": 1000} for role in roles], 1000, rules)
