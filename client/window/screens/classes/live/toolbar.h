/* The top of the live view: what it is about, the round's countdown and the teacher's controls. It
 * keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef enum {
    TOOL_NONE,
    TOOL_CHOOSE, /* what to look at */
    TOOL_NEXT_ROUND,
    TOOL_ADD_MINUTE,
    TOOL_END_ROUND,
    TOOL_PAUSE,  /* or resume */
    TOOL_TOTALS, /* or go back to the boards */
    TOOL_CHAT,
    TOOL_COUNT
} LiveTool;

typedef struct {
    const char *title, *note;
    bool shows_totals, has_unread_chat;
} LiveToolbarDef;

/* Cuts its rows off the top of the area, and returns the control that was pressed. */
LiveTool live_toolbar(ScreenContext *ctx, Rect *area, LiveToolbarDef def);
