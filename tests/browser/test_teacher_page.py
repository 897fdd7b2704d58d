"""What the teacher's screen needs of a browser: a paste of several lines, and a download."""
from support.classes import OccasionalTeacher
from support.pages import has

COPIES_A_COLUMN = """addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", "Ann\\tLee\\r\\n\\r\\nBob\\r\\n");
    event.preventDefault();
}, { once: true })"""


def test_a_pasted_column_keeps_its_lines_over_plain_http(ferry, open_page):
    server = ferry.server()
    teacher = OccasionalTeacher(server)
    page = open_page(server, f"/c/{teacher.code}")
    assert page.evaluate("navigator.clipboard === undefined")
    page.evaluate(COPIES_A_COLUMN)
    for target in "copy link", "tab pupils", "add pupils":
        page.click(target)
    page.until(focus="pupil names")
    page.press("ctrl+v")
    page.until(has("Add 2 pupils"))
    page.type("Cy\n\n")
    page.until(has("In the class: 3"), dialog=False)
    pupils = teacher.rows("pupil")
    assert [pupil["name"] for pupil in pupils] == ["Ann Lee", "Bob", "Cy"]

    cards = page.download(lambda: page.click("print cards")).read_text()
    assert all(pupil["code"] in cards for pupil in pupils) and cards.count("<svg") == 3
