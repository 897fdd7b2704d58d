/* The class's screen for a teacher. The App owns it. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct TeacherScreen TeacherScreen;

/* Returns NULL if memory runs out. Destroying accepts NULL. */
TeacherScreen *teacher_screen_create(void);
void teacher_screen_destroy(TeacherScreen *screen);

void teacher_screen_show(TeacherScreen *screen, ScreenContext *ctx);

/* Returns a number below 65536 that differs between its pages and dialogs. */
unsigned teacher_screen_page(const TeacherScreen *screen);
