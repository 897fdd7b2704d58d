#include "client/core/net/url.h"
#include "common/net/typed_address.h"
#include "tests/unit/support/check.h"

#include <string.h>

static void assert_means(const char *typed, const char *address, const char *room) {
    ServerUrl url;
    Error err;
    if (!url_parse(typed, &url, &err)) fail_msg("%s: %s", typed, err.message);
    assert_string_equal(url.text, address);
    assert_string_equal(url.link.room, room);
}

static void assert_refused(const char *typed, const char *words) {
    ServerUrl url;
    Error err;
    if (url_parse(typed, &url, &err)) fail_msg("%s was read as %s", typed, url.text);
    if (!strstr(err.message, words)) fail_msg("%s: %s", typed, err.message);
}

TEST(numbers_are_decimal) {
    assert_means("127.0.0.010", "127.0.0.10", "");
    assert_means("192.168.001.099:09000", "192.168.1.99:9000", "");
}

TEST(no_other_form_of_number_is_left_for_the_system_to_read) {
    static const char *const texts[] = {
        "192.168.1",    "127.010",
        "2130706433",   "0x7f.0.0.1",
        "127.0.0.0x10", "0x7f000001",
        "1.2.3.4.5",    "1.2.3.256",
        "1.2..4",       "1.2.3.4 7458",
        "1.2.3.+4.5",   "1.2.3.4 ,5",
        "127.1.",       "1.2.3.18446744073709551617",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_refused(texts[i], "four numbers");
}

TEST(what_comes_with_typing_and_pasting_is_ignored) {
    static const char *const texts[] = {
        "10.0.0.1:80/",
        "10.0.0.1:80.",
        "10.0.0.1.:80",
        "10.0.0.1..:80",
        "10.0.0.1:80/).",
        "[10.0.0.1]:80",
        "(10.0.0.1:80),",
        "<10.0.0.1:80>",
        "\"10.0.0.1:80\"",
        "`10.0.0.1:80`!",
        "“10.0.0.1:80”",
        "「10.0.0.1:80」。",
        "（１０．０．０．１：８０／）",
        "10。0。0。1：80",
        "10｡0｡0｡1:80",
        "10,0,0,1:80",
        "10·0·0・1:80",
        "**10.0.0.1:80**",
        "10.0.0.1:80?",
        "١٠.٠.٠.١:٨٠",
        "१०.०.०.१:८०",
        " 10. 0. 0. 1 : 80\r\n",
        "\t\u3000\u00a010.0.0.1:80",
        "\ufeff1\u200b0.0.0.1:8\u00ad0\u200e",
        "\u202a10.0.0.1:80\u202c",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_means(texts[i], "10.0.0.1:80", "");
    assert_means("10.0.0.1:", "10.0.0.1", ""); /* as `ferryctl discover` prints it */
}

TEST(names_are_read_in_the_same_way) {
    assert_means("<Lab\u2011３。Example.ORG.>", "lab-3.example.org", "");
    assert_means("3b_lab:7458/", "3b_lab", "");
    assert_means("0xford", "0xford", "");
    assert_means("10.0.0.1.example.org", "10.0.0.1.example.org", "");
}

TEST(an_ipv6_address_needs_brackets_only_before_a_port) {
    static const char *const with_port[] = {"[::1]:80", "<[0:0::0001]:80/>.", "［：：１］：８０",
                                            " [ ::1 ] : 80\n"};
    for (size_t i = 0; i < COUNT_OF(with_port); i++) assert_means(with_port[i], "[::1]:80", "");
    static const char *const bare[] = {"::1", "[::1]", "(\"::1\").", "[::1]:7458", "http://[::1]/"};
    for (size_t i = 0; i < COUNT_OF(bare); i++) assert_means(bare[i], "::1", "");
    assert_means("2001:DB8::1:80", "2001:db8::1:80", "");
    assert_means("[::ffff:10.0.0.1]:80", "10.0.0.1:80", "");
    assert_means("<ferry://[fd00::]:80/3B>", "[fd00::]:80", "3B");
}

TEST(an_invitation_is_found_in_a_sentence) {
    static const char *const texts[] = {
        "ferry://lab/3B.",  "<ferry://lab/3B>",       "(“ferry://lab/3B/”)!",
        "ferry://lab/3B。", "\u200eferry://lab/3B\n", "ｆｅｒｒｙ：／／ｌａｂ／3B",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_means(texts[i], "lab", "3B");
    assert_means("<ferry://lab>.", "lab", "");
    assert_means("ferry://lab?", "lab", "");
    assert_means("ferry://lab/3B).", "lab", "3B");
    assert_refused("lab:80\u2603", "is not an address");
}

TEST(a_rooms_name_keeps_its_own_punctuation) {
    assert_means("ferry://lab/Room (2)", "lab", "Room (2)");
    assert_means("(ferry://lab/Room (2))", "lab", "Room (2)");
    assert_means("ferry://lab/Why?", "lab", "Why?");
    assert_means("ferry://lab/（三班）", "lab", "（三班）");
    Buffer link = {0};
    buffer_append_byte(&link, '<');
    url_write_invitation(&(ServerUrl){"lab", .port = 80}, "\"Mr B.\" etc.", &link);
    buffer_append_text(&link, ">.");
    assert_means(buffer_text(&link), "lab:80", "\"Mr B.\" etc.");
    buffer_free(&link);
}

TEST(anything_else_is_refused_with_the_cause) {
    static const char *const malformed[] = {
        "", "()", ".", "..", "/", ":80", "my lab", "lab/room", "./lab", "a,b", "lab\xff", "la\1b",
    };
    for (size_t i = 0; i < COUNT_OF(malformed); i++) assert_refused(malformed[i], "Give a name");
    static const char *const not_ipv6[] = {"lab:80:90", "[::1]80", "[::g]", "fe80::1%eth0", ":::"};
    for (size_t i = 0; i < COUNT_OF(not_ipv6); i++) assert_refused(not_ipv6[i], "IPv6");
    assert_refused("[::1]:0", "not a port");
    assert_refused("lab:8 0", "not a port");
    assert_refused("lab:0x50", "not a port");
    assert_refused("ferry://lab/a\x80", "damaged");
    char long_name[400] = {0};
    for (size_t size = 1; size < sizeof long_name; size++) {
        long_name[size - 1] = 'a';
        assert_int_equal(typed_address_read(long_name).problem == ADDRESS_IS_USABLE, size <= 253);
    }
}

TEST(only_a_numeric_address_is_read_as_one) {
    NetAddress address;
    assert_true(typed_address_read_numeric("[10.0.0.010]:80", &address));
    AddressText text = address_with_port(address);
    assert_string_equal(text.text, "10.0.0.10:80");
    static const char *const texts[] = {"localhost", "Ann", "10.0.0.1:x", "ferry://10.0.0.1",
                                        "10.0.0.1/r/a"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(typed_address_read_numeric(texts[i], &address));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_decimal),
        cmocka_unit_test(no_other_form_of_number_is_left_for_the_system_to_read),
        cmocka_unit_test(what_comes_with_typing_and_pasting_is_ignored),
        cmocka_unit_test(names_are_read_in_the_same_way),
        cmocka_unit_test(an_ipv6_address_needs_brackets_only_before_a_port),
        cmocka_unit_test(an_invitation_is_found_in_a_sentence),
        cmocka_unit_test(a_rooms_name_keeps_its_own_punctuation),
        cmocka_unit_test(anything_else_is_refused_with_the_cause),
        cmocka_unit_test(only_a_numeric_address_is_read_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
