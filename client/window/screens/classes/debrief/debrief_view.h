/* The teacher's debrief of a river crossing. The TeacherScreen owns it. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct DebriefView DebriefView;

/* Returns NULL if memory runs out. Destroying accepts NULL. */
DebriefView *debrief_view_create(void);
void debrief_view_destroy(DebriefView *page);

void debrief_view_show(DebriefView *page, ScreenContext *ctx, Rect area);

/* Returns a number below 256 that differs between its pages and dialogs. */
unsigned debrief_view_page(const DebriefView *page);
