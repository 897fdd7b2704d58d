#include "server/banner.h"

#include "common/net/link.h"
#include "common/text/qr.h"
#include "server/base/log.h"

#include <string.h>

/* Each character is two modules, one above the other. The upper one is the colour of the text, and
 * the lower one that of the background. Both colours are set, so the terminal's own do not matter,
 * and they are the ones of the 256 that themes leave alone. */
static void write_qr_code(const char *link, Buffer *out) {
    enum { BLACK = 16, WHITE = 231 };
    QrCode code;
    if (!qr_encode(link, &code)) return;
    buffer_append_text(out, "\n");
    for (int y = 0; y < code.size; y += 2) {
        buffer_printf(out, "  \033[38;5;%d;48;5;%dm", BLACK, WHITE);
        for (int x = 0; x < code.size; x++) {
            static const char *const blocks[] = {" ", "\u2580", "\u2584", "\u2588"};
            buffer_append_text(out,
                               blocks[qr_is_dark(&code, x, y) + 2 * qr_is_dark(&code, x, y + 1)]);
        }
        buffer_append_text(out, "\033[0m\n");
    }
    qr_free(&code);
}

static void write_links(const Settings *settings, const LocalAddresses *own, Buffer *out) {
    bool is_public = settings->public_url[0] != 0, is_for_others = is_public || !own->only_loopback;
    Buffer first = {0};
    link_write_server(is_public ? settings->public_url : own->items[0].text, &first);
    buffer_printf(out, "\n%s can play in a browser at:\n  %s\n",
                  is_for_others ? "Others" : "People on this computer", buffer_text(&first));
    for (size_t i = 1; i < own->count && !is_public; i++) {
        buffer_append_text(out, "  ");
        link_write_server(own->items[i].text, out);
        buffer_append_text(out, "\n");
    }
    if (uv_guess_handle(1) == UV_TTY) write_qr_code(buffer_text(&first), out);
    buffer_free(&first);
}

static void write_commands(const LocalAddresses *own, bool follows_links, Buffer *out) {
    if (follows_links)
        buffer_append_text(out, "\nOr they can join with:\n");
    else
        buffer_printf(out, "\n%s can join with:\n",
                      own->only_loopback ? "People on this computer" : "Others");
    for (size_t i = 0; i < own->count; i++) buffer_printf(out, "  ferry %s\n", own->items[i].text);
    buffer_printf(out, "  ferryctl play %s    (in a terminal)\n", own->items[0].text);
}

static void write_notes(const Gateway *gateway, const WebServer *web, const LocalAddresses *own,
                        Buffer *out) {
    const Settings *settings = gateway->server->settings;
    if (settings->password[0]) buffer_append_text(out, "They will need the password.\n");
    if (!own->only_loopback && !(settings->public_url[0] && web->is_listening))
        buffer_printf(
            out,
            "From the internet, they need %s port %u forwarded here, and your public address.\n",
            !web->is_listening ? "UDP"
            : gateway->udp     ? "TCP and UDP"
                               : "TCP",
            gateway->address.port);
    if (settings->web && !web->is_listening)
        buffer_printf(out, "Browsers cannot join. %s\n", web->problem.message);
    if (web->is_listening && !web->site.has_client)
        buffer_append_text(out, "Browsers cannot join, as the web client is missing. "
                                "scripts/run server builds it, and the packages include it.\n");
}

/* A URL that has been accepted can have a password only before its @, or among its parameters. */
static void write_fleet(const Server *server, Buffer *out) {
    const char *url = server->settings->database, *at = strchr(url, '@');
    const char *place = at ? at + 1 : strstr(url, "://") + strlen("://");
    buffer_printf(out, "node of a fleet, advertised as %s\n", server->fleet.self.address);
    buffer_printf(out, "database: postgresql://%.*s\n", (int)strcspn(place, "?"), place);
}

void banner_print(const Gateway *gateway, const WebServer *web) {
    const Server *server = gateway->server;
    AddressText bound = address_with_port(gateway->address);
    LocalAddresses own = local_addresses(gateway->address);
    Buffer out = {0};
    buffer_printf(&out, "listening on %s\n", bound.text);
    buffer_printf(&out, "key fingerprint: %s\n", key_fingerprint(&gateway->keys->public_key).text);
    if (fleet_is_on(&server->fleet)) write_fleet(server, &out);
    if (server->has_web) write_links(server->settings, &own, &out);
    write_commands(&own, server->has_web, &out);
    write_notes(gateway, web, &own, &out);
    buffer_append_text(&out, "Press Ctrl-C to stop.\n");
    log_print(buffer_bytes(&out));
    buffer_free(&out);
    log_line(LOG_INFO, "ferryd %s is listening on %s", FERRY_VERSION, bound.text);
}
