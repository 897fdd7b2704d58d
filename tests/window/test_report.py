"""What --report says of things that move."""


def test_bodies_are_reported_to_the_centimetre_with_the_tick_and_the_meter(open_window):
    window = open_window("--scene", "solar-system", size="800x600")
    first = window.until(lambda report: report.get("meter", {}).get("bytes_in"))
    later = window.until(lambda report: report["tick"] > first["tick"] + 5)
    earth, moved = (next(body for body in report["bodies"] if body["name"] == "earth")
                    for report in (first, later))
    assert earth["position"] != moved["position"] and "seat" not in earth
    assert all(round(metres, 2) == metres for metres in moved["position"])
    assert abs(sum(metres ** 2 for metres in moved["position"]) ** 0.5 - 9) < 0.02
    assert later["meter"]["round_trip"] > 0 and later["meter"]["added_lag"] == 0
