#include "client/core/net/url.h"
#include "common/text/qr.h"
#include "tests/unit/support/check.h"

#include <string.h>

static ServerUrl url;

static void parse(const char *typed) {
    Error err;
    if (!url_parse(typed, &url, &err)) fail_msg("%s: %s", typed, err.message);
}

static void assert_refused(const char *typed, const char *words) {
    Error err;
    if (url_parse(typed, &url, &err)) fail_msg("%s was read as %s", typed, url.text);
    if (!strstr(err.message, words)) fail_msg("%s: %s", typed, err.message);
}

TEST(a_link_names_a_room_a_scene_or_a_replay) {
    parse("http://lab:9000/r/3B?utm_source=mail&name=Ann+L%C3%A9e&spectate#top");
    assert_string_equal(url.text, "http://lab:9000/");
    assert_string_equal(url.link.room, "3B");
    assert_string_equal(url.link.name, "Ann Lée");
    assert_true(url.is_http && url.is_invitation && url.link.spectate);
    parse("http://lab:9000/r/C++/?spectate=0");
    assert_string_equal(url.link.room, "C++");
    assert_false(url.link.spectate);
    parse("http://[::1]:9000/s/..%2Fclassic");
    assert_string_equal(url.link.scene, "../classic");
    assert_true(url.is_ipv6 && !url.is_invitation);
    parse("http://lab:9000/replay/12");
    assert_string_equal(url.link.replay, "12");
    parse("http://lab:9000?name=Ann");
    assert_string_equal(url.link.name, "Ann");
}

TEST(a_link_is_found_in_a_sentence) {
    static const char *const texts[] = {
        "http://lab:9000/r/3B.",
        "<HTTP://Lab:9000/R/3B>",
        "(“http://lab:9000/r/3B/”)!",
        "http://lab:9000/r/3B。",
        "http://lab:9000/r/3B?",
        "\u200ehttp://lab:9000/\u200br\u200b/3B\n",
        "http://lab:9000/r/3B?name=A).",
        "ｈｔｔｐ：／／ｌａｂ：９０００／ｒ／3B",
        "lab:9000/r/3B",
        "http://lab:9000//r/3B",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        parse(texts[i]);
        assert_string_equal(url.text, "http://lab:9000/");
        assert_string_equal(url.link.room, "3B");
    }
    parse("http://lab:9000/r/甲／乙？");
    assert_string_equal(url.link.room, "甲／乙？");
}

TEST(a_link_without_a_port_means_port_80_only_if_it_has_a_path) {
    static const struct {
        const char *typed, *text;
        uint16_t port;
    } rows[] = {
        {"http://lab", "lab", DEFAULT_PORT},
        {"<http://lab/>.", "lab", DEFAULT_PORT},
        {"HTTP://lab:80/", "http://lab:80/", 80},
        {"http://lab/r/3B", "http://lab:80/", 80},
        {"http://lab/games/Ferry", "http://lab/games/Ferry/", 80},
        {"http://[::1]:7458/s/ferry/r/r", "http://[::1]:7458/s/ferry/", 7458},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        parse(rows[i].typed);
        assert_string_equal(url.text, rows[i].text);
        assert_int_equal(url.port, rows[i].port);
        assert_int_equal(url.is_http, strchr(rows[i].text, '/') != NULL);
    }
}

TEST(a_proxys_path_is_safe_in_a_request_and_has_a_pin_of_its_own) {
    parse("http://lab:9000/a b\r\nX:渡/r/3B");
    assert_string_equal(url.path.text, "/a%20b%0D%0AX:%E6%B8%A1");
    ServerUrl first = url;
    assert_null(strchr(first.pin_name, '/'));
    parse(first.text);
    assert_string_equal(url.pin_name, first.pin_name);
    parse("http://lab:9000/other/");
    assert_string_not_equal(url.pin_name, first.pin_name);
    parse("http://lab:9000/r/3B");
    assert_string_equal(url.pin_name, "lab");
}

TEST(a_link_that_cannot_be_used_is_refused_with_the_cause) {
    assert_refused("https://lab/ferry/r/3B", "Only a browser");
    assert_refused("http://lab:9000/r/", "room's name");
    assert_refused("http://lab:9000/r/%20", "room's name");
    assert_refused("http://lab:9000/s/a%00b", "scene's id");
    assert_refused("http://lab:9000/replay/%ff", "replay's id");
    assert_refused("http://lab:9000/?name=%0A", "player's name");
    char link[400] = "http://lab/r/";
    memset(link + strlen(link), 'x', MAX_TYPED + 1);
    assert_refused(link, "room's name");
    link[strlen("http://lab/")] = 'x';
    assert_refused(link, "at most 200");
}

TEST(a_page_reads_its_own_location_exactly) {
    Error err;
    assert_true(url_parse_page("https://lab/s/ferry/", "r/Why.?name=Jo.", &url, &err));
    assert_string_equal(url.text, "https://lab/s/ferry/");
    assert_int_equal(url.port, 443);
    assert_string_equal(url.link.room, "Why.");
    assert_string_equal(url.link.name, "Jo.");
    assert_true(url_parse_page("http://lab/", "c/KM7-4XRT", &url, &err));
    assert_string_equal(url.link.code, "KM7-4XRT");
    assert_false(url_parse_page("http://lab/", "r/%20", &url, &err));
    assert_string_equal(url.text, "http://lab:80/");
    assert_string_equal(url.link.code, "");
}

TEST(a_servers_link_is_written_from_an_address_or_a_url) {
    static const char *const rows[][2] = {
        {"10.0.0.1", "http://10.0.0.1:7458/"},
        {"fd00::1", "http://[fd00::1]:7458/"},
        {"[::1]:9000", "http://[::1]:9000/"},
        {"http://lab", "http://lab:80/"},
        {"http://lab/s/Ferry", "http://lab/s/Ferry/"},
        {"https://lab:443", "https://lab/"},
        {"https://lab:8443/a/", "https://lab:8443/a/"},
        {"ferry://lab", ""},
        {"http://lab/?a", ""},
        {"http://lab:0/", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Buffer link = {0};
        assert_int_equal(link_write_server(rows[i][0], &link), rows[i][1][0] != 0);
        assert_string_equal(buffer_text(&link), rows[i][1]);
        buffer_free(&link);
    }
}

TEST(any_rooms_name_survives_its_link) {
    static const char *const rows[][2] = {
        {".", "%2E%20"},          {"..", "%2E%2E%20"}, {"a/r/b", "a%2Fr%2Fb"},
        {"?#%41", "%3F%23%2541"}, {"渡", "%E6%B8%A1"}, {"a\\b (2)", "a%5Cb%20%282%29"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Buffer link = {0};
        buffer_append_text(&link, "http://lab:80");
        link_append_room(rows[i][0], &link);
        assert_string_equal(buffer_text(&link) + strlen("http://lab:80/r/"), rows[i][1]);
        parse(buffer_text(&link));
        assert_string_equal(url.link.room, rows[i][0]);
        buffer_free(&link);
    }
}

TEST(a_qr_code_has_a_quiet_zone_around_it) {
    QrCode code;
    assert_false(qr_encode("", &code));
    assert_true(qr_encode("http://10.0.0.1:7458/", &code));
    assert_int_equal(code.size, 25 + 2 * QR_QUIET_ZONE);
    int first = QR_QUIET_ZONE, last = code.size - QR_QUIET_ZONE - 1;
    assert_true(qr_is_dark(&code, first, first) && qr_is_dark(&code, last, first));
    assert_false(qr_is_dark(&code, first - 1, first) || qr_is_dark(&code, last + 1, first));
    qr_free(&code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_names_a_room_a_scene_or_a_replay),
        cmocka_unit_test(a_link_is_found_in_a_sentence),
        cmocka_unit_test(a_link_without_a_port_means_port_80_only_if_it_has_a_path),
        cmocka_unit_test(a_proxys_path_is_safe_in_a_request_and_has_a_pin_of_its_own),
        cmocka_unit_test(a_link_that_cannot_be_used_is_refused_with_the_cause),
        cmocka_unit_test(a_page_reads_its_own_location_exactly),
        cmocka_unit_test(a_servers_link_is_written_from_an_address_or_a_url),
        cmocka_unit_test(any_rooms_name_survives_its_link),
        cmocka_unit_test(a_qr_code_has_a_quiet_zone_around_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
