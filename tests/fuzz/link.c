/* Fuzzes typed addresses and links. What is read must be safe in a file's name and in a request,
 * and any name of a room must come back from its link. */
#include "client/core/net/url.h"
#include "common/text/name.h"
#include "tests/fuzz/support/target.h"

static void check_address(const char *text) {
    ServerUrl url, again;
    if (!url_parse(text, &url, &(Error){0})) return;
    assert_null(strchr(url.pin_name, '/'));
    for (const char *at = url.path.text; *at; at++) assert_in_range(*at, '!', '~');
    if (url.path.text[0]) return;
    assert_true(url_parse(url.text, &again, &(Error){0}));
    assert_string_equal(again.host, url.host);
    assert_int_equal(again.port, url.port);
    assert_int_equal(again.is_http, url.is_http);
}

static void check_room(Bytes typed) {
    Name room;
    if (!name_parse(typed, "", &room, &(Error){0})) return;
    Buffer link = {0};
    assert_true(link_write_server("[::1]", &link));
    link_append_room(room.text, &link);
    ServerUrl url;
    assert_true(url_parse(buffer_text(&link), &url, &(Error){0}));
    assert_string_equal(url.link.room, room.text);
    buffer_free(&link);
}

static void run(Bytes input) {
    Buffer text = {0};
    buffer_append(&text, input);
    check_address(buffer_text(&text));
    check_room(input);
    buffer_free(&text);
}

static void seeds(void) {
    static const char *const texts[] = {
        "<http://lab:80/games/r/a%2Fb?name=Ann+B&spectate#top>.",
        "ｈｔｔｐ：／／[::ffff:1.2.3.4]／s／daily",
        "[fd00::1]:7458/replay/1",
        "(ferry://10。0。0。1/3B)",
        "..",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) add_seed(bytes_of_text(texts[i]));
}

FUZZ_TARGET(link, .run = run, .seeds = seeds, .max_size = 600, .quick_runs = 20000)
