#include "client/window/views/base/panel_rows.h"

#include "client/window/ui/labels.h"

/* A sheet takes half of its bounds, or more if that is too little for a title and a few rows. */
enum { MIN_SHEET_HEIGHT = 260 };
/* An on-screen keyboard can leave less than this, and the panel then covers the cards above it. */
enum { MIN_PANEL_HEIGHT = 150 };

Card side_panel_begin(Ui *ui, const char *id, Rect bounds, PanelSide side, double width) {
    if (bounds.height < MIN_PANEL_HEIGHT && ui->is_typing) {
        bounds.height += bounds.y - ui_bounds(ui).y;
        bounds.y = ui_bounds(ui).y;
    }
    if (ui_is_narrow(ui)) {
        double height = fmin(fmax(bounds.height / 2, MIN_SHEET_HEIGHT), bounds.height);
        return panel_begin(ui, id, rect_cut_bottom(&bounds, height, 0), ANCHOR_BOTTOM, PADDING);
    }
    width = fmin(width, bounds.width);
    Rect place = (side == PANEL_AT_LEFT ? rect_cut_left : rect_cut_right)(&bounds, width, 0);
    return panel_begin(ui, id, place, ANCHOR_TOP, PADDING);
}

bool panel_title(Ui *ui, Card *card, const char *title, const char *close_id) {
    TextStyle style = heading_style(TEXT_BODY, COLOUR_TEXT);
    style.lines = 3;
    /* The button has no background, so it may reach into the card's padding. */
    double reach = ui->scrolling ? 0 : GAP, width = card->rest.width + reach - CONTROL_HEIGHT;
    card->rest.y -= reach;
    Rect row = rect_cut_top(&card->rest,
                            fmax(ui_measure(ui, title, style, width).height, CONTROL_HEIGHT), 0);
    ui_label(ui, rect_cut_left(&row, width, 0), title, style);
    return button(ui, (Rect){row.x, row.y, CONTROL_HEIGHT, CONTROL_HEIGHT},
                  (Button){close_id, _("Close"), .icon = ICON_CLOSE, .look = LOOK_BARE_ICON});
}

void panel_heading(Ui *ui, Card *card, const char *title, bool *is_open) {
    bool has_space = card->max_height >= MIN_PANEL_HEIGHT;
    if (!has_space) card_scroll_begin(ui, card);
    if (panel_title(ui, card, title, "close more") ||
        (!ui->focus && !ui->is_hidden && ui_key(ui, KEY_ESCAPE))) {
        *is_open = false;
        ui->is_unsettled = true;
    }
    if (has_space) card_scroll_begin(ui, card);
}

Rect panel_reading(Ui *ui, Card *card, double indent, const char *name, const char *value) {
    TextStyle name_style = dim_style(TEXT_SMALL, 4);
    TextStyle value_style = {TEXT_SMALL, COLOUR_TEXT, .bold = true, .lines = 4};
    double limit = card->rest.width * 0.75 - indent;
    Rect size = ui_measure(ui, value, value_style, limit);
    double name_width = card->rest.width - indent - GAP - size.width;
    double height = fmax(size.height, ui_measure(ui, name, name_style, name_width).height);
    Rect row = rect_cut_top(&card->rest, height, GAP / 2.0);
    ui_label(ui, (Rect){row.x + row.width - size.width, row.y, limit, height}, value, value_style);
    ui_label(ui, (Rect){row.x + indent, row.y, name_width, height}, name, name_style);
    return row;
}

void panel_note(Ui *ui, Card *card, const char *text) {
    card_text(ui, card, text, dim_style(TEXT_SMALL, MAX_LINES));
}

void panel_divider(Ui *ui, Card *card) {
    card->rest.y += GAP / 2.0;
    ui_box(ui, card_row(card, 1), COLOUR_BORDER, 0);
}
