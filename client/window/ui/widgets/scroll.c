#include "client/window/ui/widgets/scroll.h"

#include "client/window/platform/platform.h"

#include <math.h>

/* The contents may draw this far outside the view's sides, for focus rings and the scroll bar. */
enum { OVERHANG = 10, WHEEL_STEP = 52, BAR_WIDTH = 4, MIN_BAR_HEIGHT = 24 };
/* In units a second. A slower swipe does not coast, and a finger on slower contents can tap. */
enum { MIN_SPEED = 20, MIN_FLICK_SPEED = 150, MAX_SPEED = 5000 };

/* The time constant, in seconds, with which coasting slows down. */
static const double COAST_EASE = 0.3;

ScrollState *scroll_state(Ui *ui, const char *id) {
    uint64_t hash = ui_id(id);
    ScrollState *state = ui->scroll_states;
    for (size_t i = 0; i < MAX_SCROLL_STATES && state->id != hash; i++)
        if (ui->scroll_states[i].id == hash || ui->scroll_states[i].pass < state->pass)
            state = &ui->scroll_states[i];
    if (state->id != hash) *state = (ScrollState){.id = hash};
    if (state->pass + 1 < ui->pass) state->offset = state->speed = 0, state->focus = 0;
    state->pass = ui->pass;
    return state;
}

static void set_offset(Ui *ui, const ScrollArea *area, double offset) {
    ScrollState *state = area->state;
    double limited = fmax(0, fmin(offset, state->content_height - area->view.height));
    if (limited != offset) state->speed = 0;
    ui->is_unsettled |= fabs(limited - state->offset) > 0.01;
    state->offset = limited;
}

/* This moves the contents before they are described, so it needs no further pass. */
static void coast(Ui *ui, ScrollState *state, Rect view) {
    if (state->speed == 0) return;
    double now = platform_now_seconds(), kept = exp((state->coasted_seconds - now) / COAST_EASE);
    double offset = state->offset + state->speed * COAST_EASE * (1 - kept);
    state->offset = fmax(0, fmin(offset, state->content_height - view.height));
    state->speed *= kept;
    if (state->offset != offset || fabs(state->speed) < MIN_SPEED) state->speed = 0;
    state->coasted_seconds = now;
    ui_animate(ui);
}

ScrollArea scroll_begin(Ui *ui, ScrollState *state, Rect view) {
    coast(ui, state, view);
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
    if (area->view.height <= 0) return; /* A new panel has yet to be measured. */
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

/* A finger that lands on coasting contents stops them, and presses nothing. */
static double swiped(Ui *ui, ScrollState *state) {
    TouchDrag drag = ui_touch_swipe(ui, state->id, ui->clip, fabs(state->speed) > MIN_FLICK_SPEED);
    if (drag.is_held) state->speed = 0;
    if (drag.ended && fabs(drag.speed_down) > MIN_FLICK_SPEED) {
        state->speed = fmax(-MAX_SPEED, fmin(-drag.speed_down, MAX_SPEED));
        state->coasted_seconds = platform_now_seconds();
    }
    return -drag.dy;
}

static double scrolled_by_user(Ui *ui, const ScrollArea *area) {
    double page = fmax(area->view.height - WHEEL_STEP, WHEEL_STEP);
    double moved = ui_scrolled(ui, ui->clip) * (double)WHEEL_STEP + swiped(ui, area->state);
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
    if (overflows && ui_is_hovered(ui, area->view)) ui->pointer_is_taken = true;
    if (overflows) draw_bar(ui, area);
    ui->clip = (Rect){0};
    ui->scrolling = NULL;
}
