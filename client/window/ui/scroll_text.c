#include "client/window/ui/scroll_text.h"

#include <math.h>
#include <string.h>

/* Few enough bytes that the typesetter never runs out of lines for them. */
enum { PARAGRAPH_BYTES = 1500 };

static size_t paragraph_size(const char *text) {
    size_t size = strlen(text);
    if (size <= PARAGRAPH_BYTES) return size;
    const char *comma = strstr(text + PARAGRAPH_BYTES, ", "),
               *stop = strstr(text + PARAGRAPH_BYTES, ". ");
    const char *end = !comma || (stop && stop < comma) ? stop : comma;
    return end ? (size_t)(end - text) + 2 : size;
}

/* Gives the height of it all. It draws what falls within the clip, if there is one. */
static double set_text(Ui *ui, Rect box, const char *text, TextStyle style, Rect clip) {
    double top = box.y;
    style.lines = MAX_LINES;
    while (*text) {
        Buffer paragraph = {0};
        int size = (int)paragraph_size(text);
        buffer_printf(&paragraph, "%.*s", size, text);
        box.height = ui_measure(ui, buffer_text(&paragraph), style, box.width).height;
        if (rects_overlap(box, clip)) ui_text(ui, box, buffer_text(&paragraph), style);
        buffer_free(&paragraph);
        box.y += box.height;
        text += size;
    }
    return box.y - top;
}

void card_scroll_text(Ui *ui, Card *card, const char *id, const char *text, TextStyle style,
                      size_t *first_row) {
    double row = ui_measure(ui, "", (TextStyle){.size = style.size}, 0).height;
    size_t rows = (size_t)round(set_text(ui, card->rest, text, style, (Rect){0}) / row);
    size_t shown = rows < (size_t)style.lines ? rows : (size_t)style.lines;
    Rect area = rect_cut_top(&card->rest, (double)shown * row, GAP / 2.0);
    scroll_rows(ui, area, first_row, shown, rows);
    if (rows > shown) ui_report_target(ui, id, area.x + area.width / 2, area.y + area.height / 2);
    Rect whole = {area.x, area.y - (double)*first_row * row, area.width, 0};
    ui->clip = area;
    set_text(ui, whole, text, style, area);
    ui->clip = (Rect){0};
}
