/* The class's screen for a visitor or a pupil. Its pages ask who is there, wait for the teacher,
 * list the assignments, and show the chat and the pupil's code. The App owns it. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct PupilScreen PupilScreen;

/* Returns NULL if memory runs out. Destroying accepts NULL. */
PupilScreen *pupil_screen_create(void);
void pupil_screen_destroy(PupilScreen *screen);

/* Call when the screen comes into view. */
void pupil_screen_enter(PupilScreen *screen, ScreenContext *ctx);

void pupil_screen_show(PupilScreen *screen, ScreenContext *ctx);

/* Returns a number below 256 that differs between its pages and dialogs. */
unsigned pupil_screen_page(const PupilScreen *screen);
