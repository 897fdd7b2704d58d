#include "client/window/ui/widgets.h"

#include <math.h>
#include <string.h>

enum {
    CARD_CORNER = 14,
    SMALL_BUTTON_HEIGHT = 34,
    MIN_CAPTION_SIZE = 11,
    TAB_GAP = 4,
    MAX_TOOLTIP_WIDTH = 440
};

Card card_begin(Ui *ui, double x, double y, double width, double padding) {
    Card card = {.frame = {x, y, width, 2 * padding},
                 .padding = padding,
                 .first_shape = ui->canvas.shapes.count};
    card.rest = rect_grown(card.frame, -padding);
    /* The shadow and the background are added first. card_end sets their height. */
    ui_shape(ui,
             (Shape2d){{x, y + 3, width, 0}, COLOUR_SHADOW, .radius = CARD_CORNER, .softness = 9});
    ui_box(ui, card.frame, COLOUR_CARD, CARD_CORNER);
    return card;
}

Rect card_row(Card *card, double height) {
    return rect_cut_top(&card->rest, height, GAP);
}

void card_text(Ui *ui, Card *card, const char *text, TextStyle style) {
    rect_cut_top(&card->rest, ui_text(ui, card->rest, text, style), GAP / 2.0);
}

Rect card_end(Ui *ui, Card *card) {
    card->frame.height = card->rest.y - GAP * 0.75 + card->padding - card->frame.y;
    for (size_t i = card->first_shape; i < card->first_shape + 2 && i < ui->canvas.shapes.count;
         i++)
        ui->canvas.shapes.items[i].box.height = card->frame.height * ui->scale;
    if (ui_is_hovered(ui, card->frame)) ui->pointer_is_taken = true;
    ui_report_area(ui, "cards", card->frame);
    return card->frame;
}

bool card_drop_if_empty(Ui *ui, const Card *card) {
    bool is_empty = card->rest.y <= card->frame.y + card->padding;
    if (is_empty) ui->canvas.shapes.count = card->first_shape;
    return is_empty;
}

Card dialog_begin(Ui *ui, double width, double expected_height, const char *title) {
    ui->is_disabled = false;
    ui->has_dialog = true;
    ui->section = SECTION_OTHER;
    ui->keys = (Keyboard){0};
    ui->pointer_is_taken = true;
    ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, COLOUR_OVERLAY, 0);
    Card card = card_begin(ui, (ui->width - width) / 2,
                           fmax(MARGIN, (ui->height - expected_height) / 2), width, 22);
    if (ui->canvas.shapes.count > 0)
        ui->canvas.shapes.items[ui->canvas.shapes.count - 1].colour |= 0xFF;
    card_text(ui, &card, title, (TextStyle){TEXT_HEADING, COLOUR_TEXT, true, .is_heading = true});
    card_row(&card, 0);
    return card;
}

static void draw_focus_ring(Ui *ui, Rect box) {
    if (ui->pointer_moved_last) return;
    ui_shape(ui, (Shape2d){rect_grown(box, 4), GOLD, .radius = CORNER_RADIUS + 4, .outline = 2.5});
}

bool focus_ring(Ui *ui, Widget control) {
    bool has_focus = ui_focusable(ui, control);
    if (has_focus) draw_focus_ring(ui, control.area);
    return has_focus;
}

static bool is_activated(Ui *ui, const char *id, bool has_focus) {
    return ui_control_event(ui, INPUT_CONTROL_PRESSED, id) ||
           (has_focus && (ui_shortcut(ui, KEY_RETURN) || ui_shortcut(ui, KEY_SPACE)));
}

static bool control_is_pressed(Ui *ui, Widget control) {
    bool has_focus = focus_ring(ui, control);
    if (ui_is_hovered(ui, control.area)) ui->pointer_is_on_target = true;
    return ui_clicked(ui, control.area) || is_activated(ui, control.id, has_focus);
}

bool pressable(Ui *ui, const char *id, Rect box) {
    return control_is_pressed(ui, (Widget){WIDGET_BUTTON, box, .id = id});
}

bool accessible_button(Ui *ui, const char *id, const char *label, Rect box) {
    ui_describe(ui, (Widget){WIDGET_BUTTON, box, id, .label = label});
    bool has_focus = !ui->is_disabled && ui_has_focus(ui, id);
    if (has_focus) draw_focus_ring(ui, box);
    return is_activated(ui, id, has_focus);
}

/* A screen reader says a word in place of a symbol. */
static const char *spoken_label(Button spec) {
    static const char *const words[][2] = {{"←", N_("Previous")}, {"→", N_("Next")},
                                           {"−", N_("Less")},     {"+", N_("More")},
                                           {"×", N_("Close")},    {"?", N_("Help")}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(spec.label, words[i][0]) == 0) return _(words[i][1]);
    return spec.spoken ? spec.spoken : spec.label;
}

static const TextStyle KEY_CAP_STYLE = {11, .centred = true};

static double cap_width(Ui *ui, Bind key) {
    KeyName name = ui_bind_name(ui, key);
    return name.text[0] ? fmax(17, ui_measure(ui, name.text, KEY_CAP_STYLE, 0).width + 6) : 0;
}

double button_width(Ui *ui, Button spec) {
    double cap = cap_width(ui, spec.key);
    return ui_measure(ui, spec.label, (TextStyle){TEXT_SMALL, COLOUR_TEXT, true, true, .lines = 1},
                      0)
               .width +
           2 * GAP + (cap > 0 ? cap + 4 : 0);
}

/* If space is short, the text shrinks, and then the key's name is left out. */
static void draw_caption(Ui *ui, Rect box, Button spec, uint32_t colour) {
    TextStyle style = {box.height > SMALL_BUTTON_HEIGHT ? TEXT_BODY : TEXT_SMALL, colour, true,
                       true, .lines = 1};
    Rect inner = {box.x + 4, box.y, box.width - 8, box.height};
    double width = cap_width(ui, spec.key), beside = width > 0 ? width + 5 : 0;
    double spare = inner.width - beside - ui_measure(ui, spec.label, style, 0).width;
    while (spare < 0 && style.size > MIN_CAPTION_SIZE) {
        style.size--;
        spare = inner.width - beside - ui_measure(ui, spec.label, style, 0).width;
    }
    if (width > 0 && spare >= 0) {
        Rect cap = {inner.x + inner.width - spare / 2 - width, box.y + box.height / 2 - 8.5, width,
                    17};
        ui_shape(ui, (Shape2d){cap, colour & 0xFFFFFF70, .radius = 4, .outline = 1});
        ui_label(ui, cap, ui_bind_name(ui, spec.key).text,
                 (TextStyle){KEY_CAP_STYLE.size, colour, .centred = true});
        inner.width -= beside;
    }
    ui_label(ui, inner, spec.label, style);
}

bool button(Ui *ui, Rect box, Button spec) {
    bool is_hovered = ui_is_hovered(ui, box), is_strong = spec.primary && !spec.dimmed;
    ui_shape(ui, (Shape2d){{box.x, box.y + 1.5, box.width, box.height},
                           COLOUR_SHADOW,
                           .radius = CORNER_RADIUS,
                           .softness = 1.5});
    ui_box(ui, box,
           is_strong ? (is_hovered ? COLOUR_ACCENT_HOVER : COLOUR_ACCENT)
                     : (is_hovered ? COLOUR_BUTTON_HOVER : COLOUR_BUTTON),
           CORNER_RADIUS);
    draw_caption(ui, box, spec,
                 is_strong     ? WHITE
                 : spec.dimmed ? COLOUR_DIM & 0xFFFFFFA8
                               : COLOUR_TEXT);
    Widget control = {WIDGET_BUTTON,      box,         spec.id,
                      spoken_label(spec), spec.dimmed, .is_on = spec.is_chosen};
    bool is_pressed = control_is_pressed(ui, control) || ui_command(ui, spec.key);
    if (is_pressed) ui->command = spec.key;
    return is_pressed;
}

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

bool checkbox(Ui *ui, Rect box, const char *id, const char *label, bool *checked) {
    bool is_pressed =
        control_is_pressed(ui, (Widget){WIDGET_CHECKBOX, box, id, label, .is_on = *checked});
    *checked ^= is_pressed;
    Rect mark = {box.x, box.y + box.height / 2 - 10, 20, 20};
    ui_box(ui, mark, WHITE, 5);
    ui_shape(
        ui, (Shape2d){mark, *checked ? COLOUR_ACCENT : COLOUR_BORDER, .radius = 5, .outline = 1.5});
    if (*checked) ui_box(ui, rect_grown(mark, -5), COLOUR_ACCENT, 2);
    rect_cut_left(&box, mark.width, GAP);
    ui_label(ui, box, label, (TextStyle){TEXT_BODY, COLOUR_TEXT, .lines = 1});
    return is_pressed;
}

void tooltip(Ui *ui, double x, double y, const char *text, uint32_t colour, double size) {
    TextStyle style = {size, WHITE, true, true, .lines = 4};
    Rect words = ui_measure(ui, text, style, MAX_TOOLTIP_WIDTH);
    Rect pill = {0, y - words.height - 10, words.width + size * 1.4, words.height + 10};
    pill.x = fmin(fmax(x - pill.width / 2, GAP), ui->width - pill.width - GAP);
    ui_box(ui, pill, colour, fmin(pill.height / 2, CARD_CORNER));
    ui_label(ui,
             (Rect){pill.x + (pill.width - MAX_TOOLTIP_WIDTH) / 2, pill.y, MAX_TOOLTIP_WIDTH,
                    pill.height},
             text, style);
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
    ui->clip = area;
    lay_out_text(ui, whole, text, style, area);
    ui->clip = (Rect){0};
}
