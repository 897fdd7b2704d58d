#include "client/window/ui/widgets/widgets.h"

#include <math.h>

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

void label_at_right(Ui *ui, Rect *row, double gap, const char *text, TextStyle style) {
    double width = fmin(ui_measure(ui, text, style, 0).width + 1, row->width);
    ui_label(ui, rect_cut_right(row, width, gap), text, style);
}
