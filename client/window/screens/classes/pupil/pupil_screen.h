/* The class's screen for a visitor or a pupil. The App owns it. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct PupilScreen PupilScreen;

/* Returns NULL if memory runs out. Destroying accepts NULL. */
PupilScreen *pupil_screen_create(void);
void pupil_screen_destroy(PupilScreen *page);

void pupil_screen_show(PupilScreen *page, ScreenContext *ctx);

/* Returns a number below 256 that differs between its pages and dialogs. */
unsigned pupil_screen_page(const PupilScreen *page);
