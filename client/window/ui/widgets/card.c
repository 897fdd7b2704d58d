#include "client/window/ui/widgets/card.h"

#include "client/window/ui/widgets/button.h"

#include <math.h>
#include <string.h>

/* A card begins with its shadow and its background, whose heights card_end sets. */
enum { BACKGROUND_SHAPES = 2, DIALOG_PADDING = 24, ICON_DISC = 36 };

Card card_begin(Ui *ui, double x, double y, double width, double padding) {
    Card card = {.frame = {x, y, width, 2 * padding},
                 .padding = padding,
                 .first_shape = ui->canvas.shapes.count};
    card.rest = rect_grown(card.frame, -padding);
    double height = ui->height - y;
    ui_shape(ui, (Shape2d){{x, y + 3, width, height}, COLOUR_SHADOW, CARD_CORNER, .softness = 10});
    ui_box(ui, (Rect){x, y, width, fmax(height, 2 * ui->height)}, COLOUR_CARD, CARD_CORNER);
    return card;
}

Rect card_row(Card *card, double height) {
    return rect_cut_top(&card->rest, height, GAP);
}

void card_text(Ui *ui, Card *card, const char *text, TextStyle style) {
    rect_cut_top(&card->rest, ui_text(ui, card->rest, text, style), GAP / 2.0);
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

void card_long_text(Ui *ui, Card *card, const char *text, TextStyle style) {
    style.lines = MAX_LINES;
    while (*text) {
        Buffer paragraph = {0};
        int size = (int)paragraph_size(text);
        buffer_printf(&paragraph, "%.*s", size, text);
        rect_cut_top(&card->rest, ui_text(ui, card->rest, buffer_text(&paragraph), style), 0);
        buffer_free(&paragraph);
        text += size;
    }
    rect_cut_top(&card->rest, 0, GAP / 2.0);
}

void card_icon_text(Ui *ui, Card *card, Icon icon, const char *text, TextStyle style) {
    Rect row = card->rest;
    Rect disc = rect_cut_left(&row, ICON_DISC, 1.5 * GAP);
    row.height = disc.height = fmax(ui_measure(ui, text, style, row.width).height, ICON_DISC);
    disc = rect_centred(disc, ICON_DISC, ICON_DISC);
    ui_box(ui, disc, COLOUR_CHOSEN, ICON_DISC / 2.0);
    icon_draw(ui, icon, rect_grown(disc, -GAP), COLOUR_ACCENT);
    ui_label(ui, row, text, style);
    rect_cut_top(&card->rest, row.height, 1.5 * GAP);
}

Rect card_end(Ui *ui, Card *card) {
    card_scroll_end(ui, card);
    double rows_height = card->rest.y - GAP + card->padding - card->frame.y;
    card->frame.height = card->picture.height > 0 ? card->max_height : rows_height;
    for (size_t i = 0; i < BACKGROUND_SHAPES && card->first_shape + i < ui->canvas.shapes.count;
         i++) {
        Shape2d *shape = &ui->canvas.shapes.items[card->first_shape + i];
        shape->box.height = card->frame.height * ui->scale;
        shape->radius = fmin(shape->radius, shape->box.height / 2);
    }
    if (card->state) {
        double fixed_height = rows_height - card->scroll_height;
        /* Keeping a rounding error would move the panel a little in every pass. */
        if (fabs(fixed_height - card->state->fixed_height) > 0.01) {
            card->state->fixed_height = fixed_height;
            ui->is_unsettled = true;
        }
        if (card->scroll.view.width == 0) card->state->content_height = 0;
    }
    if (ui_is_hovered(ui, card->frame)) ui->pointer_is_taken = true;
    ui_report_area(ui, "cards", card->frame);
    return card->frame;
}

bool card_drop_if_empty(Ui *ui, Card *card) {
    double top = card->scroll.state ? card->scroll_top : card->frame.y + card->padding;
    if (card->rest.y > top) return false;
    card_scroll_end(ui, card);
    ui->canvas.shapes.count = card->first_shape;
    return true;
}

/* The heights are those of the last pass. If they have changed, the pass is run again. */
static double visible_height(const ScrollState *state, double max_height) {
    return fmin(state->content_height, fmax(max_height - state->fixed_height, CONTROL_HEIGHT));
}

Card panel_begin(Ui *ui, const char *id, Rect bounds, Anchor anchor, double padding) {
    ScrollState *state = scroll_state(ui, id);
    double spare = bounds.height - state->fixed_height - visible_height(state, bounds.height);
    double share = anchor == ANCHOR_TOP ? 0 : anchor == ANCHOR_MIDDLE ? 0.5 : 1;
    Card card =
        card_begin(ui, bounds.x, bounds.y + floor(fmax(spare, 0) * share), bounds.width, padding);
    card.state = state;
    card.max_height = bounds.height;
    return card;
}

void card_scroll_begin(Ui *ui, Card *card) {
    Rect view = card->rest;
    view.height = card->scroll_height = visible_height(card->state, card->max_height);
    card->scroll = scroll_begin(ui, card->state, view);
    card->rest.y = view.y - card->state->offset;
    card->scroll_top = card->rest.y;
}

void card_scroll_end(Ui *ui, Card *card) {
    if (!card->scroll.state) return;
    /* A row of text is followed by half a gap, and any other row by a whole one. */
    scroll_end(ui, &card->scroll, fmax(card->rest.y - card->scroll_top - GAP / 2.0, 0));
    card->rest.y = card->scroll.view.y + card->scroll_height + GAP / 2.0;
    card->scroll.state = NULL;
}

static void dialog_heading(Ui *ui, Card *card, DialogDef def) {
    TextStyle style = {TEXT_HEADING, COLOUR_TEXT, true, .lines = 3, .is_heading = true};
    double width = card->rest.width - (def.is_question ? 0 : CONTROL_HEIGHT);
    double height = fmax(ui_measure(ui, def.title, style, width).height, CONTROL_HEIGHT);
    card->rest.y -= GAP;
    Rect row = rect_cut_top(&card->rest, height, GAP / 2.0);
    ui_label(ui, (Rect){row.x, row.y, width, height}, def.title, style);
    if (def.is_question) return;
    Rect box = {row.x + width + GAP, row.y, CONTROL_HEIGHT, CONTROL_HEIGHT};
    card->was_closed =
        button(ui, box, (Button){"close", _("Close"), .icon = ICON_CLOSE, .look = LOOK_BARE_ICON});
}

double dialog_padding(const Ui *ui) {
    return ui_is_small(ui) ? PADDING : DIALOG_PADDING;
}

Card dialog_begin(Ui *ui, DialogDef def) {
    ui->is_disabled = false;
    ui->has_dialog = ui->pointer_is_taken = true;
    ui->section = SECTION_OTHER;
    ui->keys = (Keyboard){0};
    ui_box(ui, (Rect){-2, -2, ui->width + 4, ui->height + 4}, COLOUR_OVERLAY, 0);
    Rect bounds = ui_bounds(ui);
    double padding = dialog_padding(ui), side = def.picture_size;
    bounds = rect_centred(bounds, fmin(def.width, bounds.width),
                          side > 0 ? side + 2 * padding : bounds.height);
    Card card = panel_begin(ui, def.id ? def.id : def.title, bounds,
                            def.keeps_its_top || side > 0 ? ANCHOR_TOP : ANCHOR_MIDDLE, padding);
    if (side > 0) {
        card.picture = rect_cut_left(&card.rest, side, padding);
        card.picture.height = side;
    }
    dialog_heading(ui, &card, def);
    if (!def.has_fixed_rows) card_scroll_begin(ui, &card);
    return card;
}

bool dialog_end(Ui *ui, Card *card) {
    card_end(ui, card);
    return card->was_closed || ui_key(ui, KEY_ESCAPE);
}
