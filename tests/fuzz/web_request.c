/* Fuzzes the web server's reading of a request. The input is a line for each of `public_url`,
 * `trusted_proxies`, the peer, the method and the target, and then a line for each header. */
#include "server/web/request.h"
#include "tests/fuzz/support/target.h"

#include <string.h>

static char *next_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\n");
    *rest = end + (*end != 0);
    *end = 0;
    return line;
}

static void read_public_url(const char *text, WebUrl *url) {
    if (web_url_read(text, url)) {
        *url = (WebUrl){0};
        return;
    }
    Buffer written = {0};
    WebUrl again;
    web_url_write(&written, url);
    assert_null(web_url_read(buffer_text(&written), &again));
    assert_string_equal(again.host.name, url->host.name);
    assert_int_equal(again.host.port, url->host.port);
    assert_string_equal(again.path, url->path);
    buffer_free(&written);
}

static void check(const WebRequest *request, const Settings *settings, const WebAnswer *answer) {
    if (!address_ranges_have(&settings->proxies, request->peer))
        assert_true(address_same_host(answer->client, request->peer));
    assert_int_equal(answer->action == WEB_REFUSE, answer->status >= 400);
    if (answer->action == WEB_REFUSE) {
        assert_non_null(answer->refusal);
        return;
    }
    /* The host goes into one header of the response, and the target's query into another. */
    const char *host = answer->host.name;
    assert_true(host[0] && !host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_:")]);
    assert_null(strpbrk(request->target, "\r\n "));
    assert_int_equal(answer->action == WEB_SEND_FILE, answer->file != NULL);
    if (answer->action != WEB_UPGRADE || !request->has_header[HEADER_ORIGIN]) return;
    WebUrl origin;
    assert_null(web_url_read(buffer_text(&request->headers[HEADER_ORIGIN]), &origin));
    assert_true(strcmp(origin.host.name, host) == 0 ||
                strcmp(origin.host.name, settings->parsed_public_url.host.name) == 0);
}

static void run(Bytes input) {
    static SiteFile file = {.name = "ferry.js", .is_gzipped = true, .hash = "12ab"};
    static const Site site = {.files = {&file, 1, 1}};
    Buffer text = {0};
    buffer_append(&text, input);
    buffer_append_byte(&text, 0);
    char *rest = (char *)text.data;
    Settings settings = {0};
    WebRequest request = {.version = "HTTP/1.1"};
    read_public_url(next_line(&rest), &settings.parsed_public_url);
    address_ranges_read(next_line(&rest), &settings.proxies, &(Error){0});
    address_parse(next_line(&rest), 5000, &request.peer);
    request.method = next_line(&rest);
    request.target = next_line(&rest);
    while (*rest) {
        char *name = next_line(&rest), *colon = strchr(name, ':');
        if (colon) *colon = 0;
        web_request_add_header(&request, name, colon ? colon + 1 : "");
    }
    static const Fleet no_fleet;
    WebAnswer answer = web_request_answer(&request, &settings, &no_fleet, &site);
    check(&request, &settings, &answer);
    web_request_free(&request);
    buffer_free(&text);
}

static void seeds(void) {
    static const char *const settings[] = {
        "\n\n192.168.1.2", "https://a.example/b/c\nlocalhost, 10.0.0.0/9 fd00::/8\n127.0.0.1",
        "http://[::1]:81\nnone\n2001:db8::1"};
    static const char *const requests[] = {
        "GET\n/b/c?name=Ann\nHost: a.example\nX-Forwarded-For: ::2, [fd00::1]:80,10.0.0.1",
        "GET\n/r/a%2Fb/%2e./\nHost: pc.home.arpa.:81\nContent-Length: 0",
        "HEAD\n/ferry.js\nHost: [::1]\nAccept-Encoding: *, gzip;q=0.5\nIf-None-Match: W/\"12ab\"",
        "POST\n/replay/1/\nHost: 10.0.0.1\nTransfer-Encoding: chunked",
        ("GET\n/ws\nHost: pc:81\nOrigin: http://pc:81\nConnection: a, Upgrade\nUpgrade: websocket\n"
         "Sec-WebSocket-Version: 13\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==")};
    for (size_t i = 0; i < COUNT_OF(settings) * COUNT_OF(requests); i++) {
        Buffer seed = {0};
        buffer_printf(&seed, "%s\n%s", settings[i % COUNT_OF(settings)],
                      requests[i / COUNT_OF(settings)]);
        add_seed(buffer_bytes(&seed));
        buffer_free(&seed);
    }
}

FUZZ_TARGET(web_request, .run = run, .seeds = seeds, .max_size = 2048, .quick_runs = 30000)
