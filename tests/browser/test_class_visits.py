"""A class in a browser: its links, reloading, and a device that pupils share."""
from support.browser import link_to
from support.classes import add, assign
from support.classic import at_rest, click_figure
from support.layout import offers, says
from support.live_class import LiveTeacher


def addresses(page):
    history = page.command("Page.getNavigationHistory")["entries"]
    return " ".join(entry["url"] for entry in history)


def test_a_reload_keeps_the_pupil_and_a_new_visit_asks_who_is_there(ferry, new_page):
    server = ferry.server()
    teacher = LiveTeacher(server)
    ann, = add(teacher, "Ann")
    assign(teacher, "wolf-goat-cabbage")
    page = new_page().go(link_to(server, f"/c/{ann['code']}"))
    page.click("play next")
    at_rest(page, screen="game")
    click_figure(page, 1)
    page.until_true("location.hash === '#assignment-1'")
    assert ann["code"] not in addresses(page)
    page.reload()
    assert at_rest(page, screen="game")["figures"][1] == "aboard"
    page.back()
    page.until(offers("play next"), screen="pupil")

    page.go(link_to(server))
    assert not says("Wolf")(page.until(says("Are you still Ann?")))
    page.click("still me")
    page.until(offers("play next"), screen="pupil")

    page.go(link_to(server, f"/c/{teacher.class_code}"))
    page.until(says("Are you still Ann?"))
    page.click("not me")
    page.fill("pupil name", "Bob\n")
    page.until(says("Hello, Bob."))
    page.reload()
    page.until(says("Hello, Bob."))
    teacher.request("approve")
    page.until(offers("play next"))

    page.go(link_to(server))
    page.until(says("Are you still Bob?"))
    page.click("not me")
    assert "class 1" not in page.until(offers("class code"))["targets"]
    page.fill("class code", f"{teacher.class_code}\n")
    page.until(offers("pupil name"))


def test_a_teacher_makes_a_class_and_a_code_stands_in_for_the_password(ferry, open_page):
    server = ferry.server("--password", "pw")
    teacher = LiveTeacher(server, password="pw")
    ann, = add(teacher, "Ann")
    page = open_page(server)
    page.fill("class code", "3333333\n")
    page.until(says("No class"), focus="class code")
    page.fill("class code", f"{ann['code']}\n")
    for target in "sign out", "confirm":
        page.click(target)
    page.until(offers("class code"), screen="start")
    page.click("back")
    page.fill("password", "pw\n")
    for target in "teach", "create class":
        page.click(target)
    page.until(says("My class"), screen="teacher")
    page.reload()
    page.until(says("My class"), screen="teacher")
    assert page.evaluate("location.pathname + location.hash") == "/#class"
