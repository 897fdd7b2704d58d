#include "client/window/screens/classes/shared/page_text.h"

enum { ICON_GAP = 3, PAGE_ICON = 48, MAX_ADVICE_WIDTH = 480 };

Nickname projected_name(const ClientClass *state, uint32_t pupil) {
    const Pupil *found = pupil_list_find(&state->pupils, pupil);
    Nickname name = {0};
    if (!found) return name;
    if (!state->status.settings.real_names) return nickname_translate(found->nickname);
    snprintf(name.text, sizeof name.text, "%s", found->name);
    return name;
}

ClockText clock_text(uint32_t seconds) {
    ClockText clock;
    if (seconds < 3600)
        snprintf(clock.text, sizeof clock.text, "%u:%02u", seconds / 60, seconds % 60);
    else
        snprintf(clock.text, sizeof clock.text, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    return clock;
}

TextStyle fitted_style(Ui *ui, const char *text, TextStyle style, double width, int lines) {
    if (ui_measure(ui, text, style, 0).width <= width) return style;
    style.size = fmax(round(style.size * 0.8), TEXT_TINY);
    style.lines = lines;
    return style;
}

void icon_label(Ui *ui, Rect *row, Icon icon, const char *text, TextStyle style) {
    if (icon) icon_draw(ui, icon, rect_cut_left(row, style.size, ICON_GAP), style.colour);
    style = fitted_style(ui, text, style, row->width, 1);
    ui_label(ui, *row, text, style);
    rect_cut_left(row, ui_measure(ui, text, style, row->width).width, GAP);
}

void empty_page(Ui *ui, Rect area, Icon icon, const char *heading, const char *advice) {
    TextStyle large = {TEXT_HEADING, COLOUR_TEXT, true, true, .lines = 3, .is_heading = true},
              small = {TEXT_BODY, COLOUR_DIM, .centred = true, .lines = 6};
    double width = fmin(area.width, MAX_ADVICE_WIDTH);
    Rect rest = rect_centred(area, width,
                             ui_measure(ui, heading, large, width).height + PAGE_ICON + 2 * GAP +
                                 ui_measure(ui, advice, small, width).height);
    icon_draw(ui, icon, rect_cut_top(&rest, PAGE_ICON, GAP), COLOUR_ACCENT);
    rest.y += ui_text(ui, rest, heading, large) + GAP;
    ui_text(ui, rest, advice, small);
}

void no_pupils_page(Ui *ui, Rect area, const ClientClass *state) {
    empty_page(ui, area, ICON_PEOPLE, _("No pupils yet"),
               state->pupils.count > 0
                   ? _("Someone is waiting to join. Let them in under “Pupils”.")
                   : _("Show the code under “Join”, or add names under “Pupils”."));
}
