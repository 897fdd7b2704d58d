/* The interface's small symbols. They are drawn from lines and arcs, so they are sharp at any scale
 * and need no font. These functions keep no state. */
#pragma once

#include "client/window/ui/ui.h"

typedef enum {
    ICON_NONE,
    ICON_BACK,
    ICON_BOARDS,
    ICON_CALENDAR,
    ICON_CHAT,
    ICON_CHECK,
    ICON_CLOCK,
    ICON_CLOSE,
    ICON_DOWN,
    ICON_EYE,
    ICON_FLAG,
    ICON_FORWARD,
    ICON_HAND,
    ICON_HELP,
    ICON_HINT,
    ICON_HOME,
    ICON_LEAVE,
    ICON_LINK,
    ICON_LIST,
    ICON_LOCK,
    ICON_MAP,
    ICON_MENU,
    ICON_MINUS,
    ICON_PAUSE,
    ICON_PENCIL,
    ICON_PEOPLE,
    ICON_PLAY,
    ICON_PLUS,
    ICON_POINT,
    ICON_RECORDS,
    ICON_REDO,
    ICON_RESTART,
    ICON_SAVE,
    ICON_SETTINGS,
    ICON_SLIDERS,
    ICON_STEP,
    ICON_STEP_BACK,
    ICON_UNDO,
    ICON_UP,
    ICON_WEIGHT,
    ICON_COUNT
} Icon;

/* Fills the largest square in the middle of the box. The colour should be opaque. */
void icon_draw(Ui *ui, Icon icon, Rect box, uint32_t colour);

/* Draws a row of stars as high as the box, in its middle, of which the first `earned` are gold. */
void stars_draw(Ui *ui, Rect box, int earned, int count);
