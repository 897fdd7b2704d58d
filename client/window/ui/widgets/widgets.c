#include "client/window/ui/widgets/widgets.h"

#include <math.h>
#include <string.h>

enum { TAB_GAP = 4, MARK_SIZE = 24 };

bool tabs(Ui *ui, Rect row, const Button *choices, size_t count, size_t *chosen) {
    double spare = row.width + TAB_GAP;
    for (size_t i = 0; i < count; i++) spare -= button_width(ui, choices[i]) + TAB_GAP;
    size_t pressed = count;
    for (size_t i = 0; i < count; i++) {
        Button spec = choices[i];
        spec.primary = spec.is_chosen = i == *chosen;
        double width = button_width(ui, spec) + spare / (double)count;
        if (button(ui, rect_cut_left(&row, width, TAB_GAP), spec)) pressed = i;
    }
    if (pressed < count) *chosen = pressed;
    return pressed < count;
}

int card_buttons(Ui *ui, Card *card, const Button *buttons, size_t count) {
    int pressed = -1;
    for (size_t first = 0, end; first < count; first = end) {
        double spare = card->rest.width - button_width(ui, buttons[first]);
        for (end = first + 1; end < count && button_width(ui, buttons[end]) + GAP <= spare; end++)
            spare -= button_width(ui, buttons[end]) + GAP;
        Rect row = card_row(card, CONTROL_HEIGHT);
        for (size_t i = first; i < end; i++) {
            double width = button_width(ui, buttons[i]) + spare / (double)(end - first);
            if (button(ui, rect_cut_left(&row, width, GAP), buttons[i])) pressed = (int)i;
        }
    }
    return pressed;
}

bool checkbox(Ui *ui, Rect box, const char *id, const char *label, bool *checked) {
    bool is_pressed =
        control_is_pressed(ui, (Widget){WIDGET_CHECKBOX, box, id, label, .is_on = *checked});
    *checked ^= is_pressed;
    Rect mark = rect_centred(rect_cut_left(&box, MARK_SIZE + GAP / 2.0, GAP), MARK_SIZE, MARK_SIZE);
    ui_box(ui, mark, *checked ? COLOUR_ACCENT : WHITE, 7);
    if (*checked)
        icon_draw(ui, ICON_CHECK, rect_grown(mark, -3), WHITE);
    else
        ui_shape(ui, (Shape2d){mark, COLOUR_DIM, .radius = 7, .outline = 1.5});
    ui_label(ui, box, label, (TextStyle){TEXT_BODY, COLOUR_TEXT, .lines = 2});
    return is_pressed;
}

void scroll_rows(Ui *ui, Rect area, size_t *first, size_t shown, size_t count) {
    double row = (double)*first + ui_scrolled(ui, area);
    bool pages = count > shown && ui_list_takes_page_keys(ui, area);
    if (pages && ui_key(ui, KEY_PAGEDOWN)) row += (double)shown;
    if (pages && ui_key(ui, KEY_PAGEUP)) row -= (double)shown;
    *first = (size_t)fmax(0, fmin(row, (double)count - (double)shown));
    if (count <= shown) return;
    double row_height = area.height / (double)count;
    ui_box(ui,
           (Rect){area.x + area.width + 5, area.y + row_height * (double)*first, 4,
                  row_height * (double)shown},
           COLOUR_BORDER, 2);
}

void label_at_right(Ui *ui, Rect *row, double gap, const char *text, TextStyle style) {
    double width = fmin(ui_measure(ui, text, style, 0).width + 1, row->width);
    ui_label(ui, rect_cut_right(row, width, gap), text, style);
}

/* A paragraph of this size never needs more than MAX_LINES lines. */
enum { PARAGRAPH_BYTES = 1500 };

static size_t paragraph_size(const char *text) {
    size_t size = strlen(text);
    if (size <= PARAGRAPH_BYTES) return size;
    const char *comma = strstr(text + PARAGRAPH_BYTES, ", "),
               *stop = strstr(text + PARAGRAPH_BYTES, ". ");
    const char *end = !comma || (stop && stop < comma) ? stop : comma;
    return end ? (size_t)(end - text) + 2 : size;
}

/* Draws the paragraphs that overlap `clip`, and returns the height of the whole text. */
static double lay_out_text(Ui *ui, Rect box, const char *text, TextStyle style, Rect clip) {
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
    size_t rows = (size_t)round(lay_out_text(ui, card->rest, text, style, (Rect){0}) / row);
    size_t shown = rows < (size_t)style.lines ? rows : (size_t)style.lines;
    Rect area = rect_cut_top(&card->rest, (double)shown * row, GAP / 2.0);
    scroll_rows(ui, area, first_row, shown, rows);
    if (rows > shown) ui_report_target(ui, id, area.x + area.width / 2, area.y + area.height / 2);
    Rect whole = {area.x, area.y - (double)*first_row * row, area.width, 0};
    Rect outer = ui->clip;
    ui->clip = area;
    lay_out_text(ui, whole, text, style, area);
    ui->clip = outer;
}
