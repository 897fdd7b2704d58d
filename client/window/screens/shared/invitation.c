#include "client/window/screens/shared/invitation.h"

enum { MAX_LINK_HEIGHT = 90 };

#define BLACK 0x000000FFU

ServerUrl invitation_server(ClientSession *session) {
    ServerUrl server = session->client.connection.def.address;
    if (session->kind != SESSION_HOSTING) return server;
    local_addresses_refresh(&session->server.lan_addresses);
    url_parse(session->server.lan_addresses.items[0].text, &server, &(Error){0});
    return server;
}

static bool has_numeric_host(const char *link) {
    return address_parse(typed_address_read(link).host, 0, &(NetAddress){0});
}

/* A server names its link only at login. A host's laptop may have changed networks since then. */
bool invitation_write_root(ClientSession *session, Buffer *out) {
    const ServerInfo *info = &session->client.server_info;
    if (!info->has_web) return false;
    ServerUrl server = invitation_server(session);
    if ((session->kind == SESSION_HOSTING && has_numeric_host(info->link)) ||
        !link_write_server(info->link, out))
        url_write_link(&server, out);
    return true;
}

TextStyle invitation_link_style(Ui *ui, const char *link, double width) {
    TextStyle style = {TEXT_LARGE, COLOUR_ACCENT, true, true, .lines = MAX_LINES};
    double fitting = floor(style.size * (width - GAP) / ui_measure(ui, link, style, 0).width);
    style.size = clamp(fitting, TEXT_BODY, TEXT_TITLE);
    if (ui_measure(ui, link, style, width).height > MAX_LINK_HEIGHT) style.size = TEXT_SMALL;
    return style;
}

/* Each module is a whole number of pixels, so that none is blurred, and a row's neighbouring dark
 * modules are one box. */
void invitation_draw_qr(Ui *ui, const QrCode *code, Rect area) {
    double module = fmax(1, floor(area.width * ui->scale / code->size)) / ui->scale;
    double size = module * code->size, inset = (area.width - size) / 2;
    Rect square = {round((area.x + inset) * ui->scale) / ui->scale,
                   round((area.y + inset) * ui->scale) / ui->scale, size, size};
    ui_box(ui, square, WHITE, 0);
    ui_report_area(ui, "pictures", square);
    for (int y = 0; y < code->size; y++) {
        for (int x = 0, run; x < code->size; x += run + 1) {
            for (run = 0; qr_is_dark(code, x + run, y);) run++;
            Rect box = {square.x + x * module, square.y + y * module, run * module, module};
            if (run > 0) ui_box(ui, box, BLACK, 0);
        }
    }
}
