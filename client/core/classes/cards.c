#include "client/core/classes/cards.h"

#include "common/net/typed_address.h"
#include "common/text/i18n.h"
#include "common/text/qr.h"

#include <string.h>

/* Two cards fit across A4 and Letter paper, and no card is split between pages. */
static const char HEAD[] =
    "<!DOCTYPE html>\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<style>\n"
    "@page { margin: 12mm }\n"
    "body { max-width: 186mm; margin: 0 auto; font: 9pt sans-serif; color: #000 }\n"
    "header { margin: 6mm 0; font-size: 12pt }\n"
    "@media print { header { display: none } }\n"
    "main { display: grid; grid-template-columns: 1fr 1fr }\n"
    "section { display: flex; align-items: center; gap: 2mm; min-height: 40mm; padding: 4mm;\n"
    "  margin: 0 -1px -1px 0; border: 1px dashed #777; break-inside: avoid }\n"
    "section div { flex: 1; overflow-wrap: anywhere }\n"
    "h2 { margin: 0; font-size: 14pt }\n"
    "p { margin: 1.5mm 0 }\n"
    "code { font: bold 14pt monospace; white-space: nowrap }\n"
    "svg { width: 32mm; height: 32mm }\n"
    "</style>\n";

static void append_element(Buffer *out, const char *tag, const char *text) {
    buffer_printf(out, "<%s dir=\"auto\">", tag);
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_append_byte(out, (uint8_t)*text);
    }
    buffer_printf(out, "</%s>\n", tag);
}

/* A row's neighbouring dark modules are one rectangle. */
static void append_svg(Buffer *out, const QrCode *code) {
    buffer_printf(out,
                  "<svg viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\" aria-hidden=\"true\">"
                  "<path d=\"",
                  code->size, code->size);
    for (int y = 0; y < code->size; y++) {
        for (int x = 0, run; x < code->size; x += run + 1) {
            for (run = 0; qr_is_dark(code, x + run, y);) run++;
            if (run > 0) buffer_printf(out, "M%d %dh%dv1h-%dz", x, y, run, run);
        }
    }
    buffer_append_text(out, "\"/></svg>\n");
}

static void append_qr_code(Buffer *out, const char *root_link, const ClassCode *personal) {
    Buffer link = {0};
    buffer_printf(&link, "%s%sc/%s", root_link, root_link[strlen(root_link) - 1] == '/' ? "" : "/",
                  personal->text);
    QrCode code = {0};
    if (!link.failed && qr_encode(buffer_text(&link), &code)) append_svg(out, &code);
    qr_free(&code);
    buffer_free(&link);
}

static void append_card(Buffer *out, const char *class_name, const Pupil *pupil,
                        const char *root_link) {
    AddressScheme scheme = typed_address_read(root_link).scheme;
    bool has_page = scheme == SCHEME_HTTP || scheme == SCHEME_HTTPS;
    buffer_append_text(out, "<section><div>\n");
    append_element(out, "h2", pupil->name);
    append_element(out, "p", class_name);
    append_element(out, "code", pupil->code.text);
    append_element(out, "p",
                   has_page ? _("Scan the square, or type your code at:")
                            : _("Open Ferry, and give your code and this address:"));
    append_element(out, "b", root_link);
    append_element(out, "p", _("This code is only for you. Keep it safe."));
    buffer_append_text(out, "</div>\n");
    if (has_page) append_qr_code(out, root_link, &pupil->code);
    buffer_append_text(out, "</section>\n");
}

void class_cards_write_html(const ClientClass *state, const char *root_link, Buffer *out) {
    buffer_append_text(out, HEAD);
    append_element(out, "title", state->status.name);
    append_element(out, "header",
                   _("Print this page, cut along the lines, and give each pupil their own card."));
    buffer_append_text(out, "<main>\n");
    for (size_t i = 0; i < state->pupils.count; i++)
        if (!state->pupils.items[i].is_waiting)
            append_card(out, state->status.name, &state->pupils.items[i], root_link);
    buffer_append_text(out, "</main>\n");
}
