/* Keeps the program in step with the App's preferences, and those with their file. */
#pragma once

#include "client/window/app.h"

/* What has been applied so far. It starts as all zeroes. */
typedef struct {
    Tongue tongue;
    bool has_begun;
} Upkeep;

/* Call between frames. It fails if the world cannot be drawn at a new quality. */
bool upkeep_apply(Upkeep *upkeep, App *app, Refusal *why);

/* Does nothing if nothing has changed. */
void upkeep_save(App *app);
