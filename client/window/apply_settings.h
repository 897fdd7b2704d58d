/* Keeps the program in step with the App's preferences, and those with their file. */
#pragma once

#include "client/window/app.h"

/* What has been applied so far. It starts as all zeroes. */
typedef struct {
    Language tongue;
    bool has_begun;
} AppliedSettings;

/* Call between frames. It fails if the world cannot be drawn at a new quality. */
bool apply_settings(AppliedSettings *upkeep, App *app, Error *err);

/* Does nothing if nothing has changed. */
void save_settings(App *app);
