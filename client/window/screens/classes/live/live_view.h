/* The teacher's live view, with its rounds and totals. The TeacherScreen owns it. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct LiveView LiveView;

/* Returns NULL if memory runs out. Destroying accepts NULL. */
LiveView *live_view_create(void);
void live_view_destroy(LiveView *page);

void live_view_show(LiveView *page, ScreenContext *ctx, Rect area);

/* Returns a number below 256 that differs between its pages and dialogs. */
unsigned live_view_page(const LiveView *page);
