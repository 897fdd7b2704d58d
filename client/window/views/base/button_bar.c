#include "client/window/views/base/button_bar.h"

/* Where there is space, a button is this much wider than it needs, and a primary one more still. */
enum { EXTRA_WIDTH = 24 };

static double total_width(Ui *ui, const Button *buttons, size_t count) {
    double total = -GAP;
    for (size_t i = 0; i < count; i++) total += button_width(ui, buttons[i]) + GAP;
    return total;
}

/* Among three or more, the primary one may change, and that must not move the others. */
static double shares_of_spare_width(Button spec, size_t count) {
    return spec.look == LOOK_ROUND_ICON ? 0 : spec.primary && count < 3 ? 3 : 1;
}

int button_bar(Ui *ui, Rect bar, const Button *buttons, size_t count) {
    Button shown[MAX_BAR_BUTTONS];
    bool is_crowded = total_width(ui, buttons, count) > bar.width;
    double shares = 0;
    for (size_t i = 0; i < count; i++) {
        shown[i] = buttons[i];
        shown[i].look = is_crowded && shown[i].icon ? LOOK_ROUND_ICON : LOOK_RAISED;
        shares += shares_of_spare_width(shown[i], count);
    }
    double needed = total_width(ui, shown, count);
    double share = shares > 0 ? fmin((bar.width - needed) / shares, EXTRA_WIDTH) : 0;
    Rect rest = rect_centred(bar, needed + shares * share, bar.height);
    int pressed = -1;
    for (size_t i = 0; i < count; i++) {
        double width = button_width(ui, shown[i]) + shares_of_spare_width(shown[i], count) * share;
        Rect box = rect_cut_left(&rest, width, GAP);
        if (shown[i].look == LOOK_ROUND_ICON) box = rect_centred(box, width, width);
        if (button(ui, box, shown[i])) pressed = (int)i;
    }
    return pressed;
}
