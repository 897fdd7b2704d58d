#include "client/window/ui/widgets/scroll.h"

#include <math.h>

/* The contents may draw this far outside the view's sides, for focus rings and the scroll bar. */
enum { OVERHANG = 10, WHEEL_STEP = 52, BAR_WIDTH = 4, MIN_BAR_HEIGHT = 24 };

ScrollState *scroll_state(Ui *ui, const char *id) {
    uint64_t hash = ui_id(id);
    ScrollState *state = ui->scroll_states;
    for (size_t i = 0; i < MAX_SCROLL_STATES && state->id != hash; i++)
        if (ui->scroll_states[i].id == hash || ui->scroll_states[i].pass < state->pass)
            state = &ui->scroll_states[i];
    if (state->id != hash) *state = (ScrollState){.id = hash};
    if (state->pass + 1 < ui->pass) state->offset = 0, state->focus = 0;
    state->pass = ui->pass;
    return state;
}

static void set_offset(Ui *ui, const ScrollArea *area, double offset) {
    ScrollState *state = area->state;
    offset = fmax(0, fmin(offset, state->content_height - area->view.height));
    ui->is_unsettled |= fabs(offset - state->offset) > 0.01;
    state->offset = offset;
}

ScrollArea scroll_begin(Ui *ui, ScrollState *state, Rect view) {
    ui->clip = (Rect){view.x - OVERHANG, view.y, view.width + 2 * OVERHANG, view.height};
    ui->scrolling = state;
    state->width = ui->clip.width;
    return (ScrollArea){state, view, ui->tab_order.count};
}

void scroll_reveal(Ui *ui, const ScrollArea *area, Rect part) {
    Rect view = area->view;
    double below = fmax(part.y + part.height + GAP - (view.y + view.height), 0);
    double moved = fmin(below, part.y - GAP - view.y);
    /* The contents may have grown in this pass, so scroll_end limits the offset. */
    ui->is_unsettled |= fabs(moved) > 0.01;
    area->state->offset += moved;
}

bool scroll_is_near_view(const Ui *ui, Rect row) {
    return !ui->scrolling || rects_overlap(rect_grown(row, row.height + 2 * GAP), ui->clip);
}

/* The focus is followed only when it moves or the view shrinks, so the user can scroll away. */
static void follow_focus(Ui *ui, const ScrollArea *area) {
    ScrollState *state = area->state;
    bool has_shrunk = area->view.height < state->view_height - 1;
    for (size_t i = area->first_stop; i < ui->tab_order.count; i++) {
        const TabStop *stop = &ui->tab_order.items[i];
        if (stop->id == ui->focus && (stop->id != state->focus || has_shrunk))
            scroll_reveal(ui, area, stop->area);
    }
    state->focus = ui->focus;
    state->view_height = area->view.height;
}

static double scrolled_by_user(Ui *ui, const ScrollArea *area) {
    double page = fmax(area->view.height - WHEEL_STEP, WHEEL_STEP);
    double moved = ui_scrolled(ui, ui->clip) * (double)WHEEL_STEP;
    if (!ui_list_takes_page_keys(ui, area->view)) return moved;
    return ui_key(ui, KEY_PAGEDOWN) ? page : ui_key(ui, KEY_PAGEUP) ? -page : moved;
}

static void draw_bar(Ui *ui, const ScrollArea *area) {
    const ScrollState *state = area->state;
    Rect view = area->view;
    double height = fmax(view.height * view.height / state->content_height, MIN_BAR_HEIGHT);
    double y = (view.height - height) * state->offset / (state->content_height - view.height);
    ui_box(ui, (Rect){view.x + view.width + BAR_WIDTH, view.y + y, BAR_WIDTH, height},
           COLOUR_SCROLL_BAR, BAR_WIDTH / 2.0);
}

void scroll_end(Ui *ui, const ScrollArea *area, double content_height) {
    ScrollState *state = area->state;
    ui->is_unsettled |= fabs(content_height - state->content_height) > 0.5;
    state->content_height = content_height;
    bool overflows = content_height > area->view.height + 0.5;
    follow_focus(ui, area);
    set_offset(ui, area, overflows ? state->offset + scrolled_by_user(ui, area) : 0);
    if (overflows) draw_bar(ui, area);
    ui->clip = (Rect){0};
    ui->scrolling = NULL;
}
