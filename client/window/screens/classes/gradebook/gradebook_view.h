/* The teacher's gradebook. The TeacherScreen owns it. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct GradebookView GradebookView;

/* Returns NULL if memory runs out. Destroying accepts NULL. */
GradebookView *gradebook_view_create(void);
void gradebook_view_destroy(GradebookView *page);

void gradebook_view_show(GradebookView *page, ScreenContext *ctx, Rect area);

/* Returns a number below 256 that differs between its pages and dialogs. */
unsigned gradebook_view_page(const GradebookView *page);
