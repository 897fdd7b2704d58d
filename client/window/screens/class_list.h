/* The screen that leads into a class, on a server and outside any class. Its pages list this
 * device's classes, make a new one, take a teacher's code, ask whether the same pupil is back, and
 * confirm the end of hosting. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef enum { CLASSES_LIST, CLASSES_NEW, CLASSES_CODE, CLASSES_STOP } ClassListPage;

/* A plain value that starts as all zeroes. */
typedef struct {
    ClassListPage page;
    TextField name, code;
} ClassListScreen;

/* Call when the screen comes into view. */
void class_list_screen_enter(ClassListScreen *screen, ScreenContext *ctx);

void class_list_screen_show(ClassListScreen *screen, ScreenContext *ctx);
