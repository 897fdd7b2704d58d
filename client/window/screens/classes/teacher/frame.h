/* What surrounds every page of the teacher's screen: the background, the class's name, the tabs and
 * the session's notices. It keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef enum {
    TAB_JOIN,
    TAB_PUPILS,
    TAB_LESSONS,
    TAB_LIVE,
    TAB_MARKS,
    TAB_DEBRIEF,
    TAB_SETTINGS,
    TAB_COUNT
} TeacherTab;

/* Changes `tab` if another is pressed, and returns the area that is left for its page. Clear
 * `shows_error` while a dialog shows the session's error. */
Rect teacher_frame_show(ScreenContext *ctx, TeacherTab *tab, bool shows_error);
