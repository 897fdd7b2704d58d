/* Areas that scroll up and down with the wheel, a finger, Page Up and Page Down, and to follow the
 * keyboard focus. The Ui remembers each area by its id for as long as it is shown, so an area that
 * comes back starts at its top. Areas do not nest. */
#pragma once

#include "client/window/ui/ui.h"

typedef struct {
    ScrollState *state;
    Rect view;
    size_t first_stop; /* in the Tab order */
} ScrollArea;

/* Returns what the Ui remembers under an id. The pointer lasts until the end of the pass. */
ScrollState *scroll_state(Ui *ui, const char *id);

/* Describe the contents between these two calls, downward from scroll_top(). */
ScrollArea scroll_begin(Ui *ui, ScrollState *state, Rect view);
void scroll_end(Ui *ui, const ScrollArea *area, double content_height);

static inline double scroll_top(const ScrollArea *area) {
    return area->view.y - area->state->offset;
}

/* Scrolls as little as will bring part of the contents into view. Call it before scroll_end. */
void scroll_reveal(Ui *ui, const ScrollArea *area, Rect part);

/* A long list can leave out the rows for which this is false. It is true a little beyond the view,
 * so that the focus can move there. */
bool scroll_is_near_view(const Ui *ui, Rect row);
