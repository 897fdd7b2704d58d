/* The dialog in which a teacher sends a hint to the pupil whose game they are watching. */
#pragma once

#include "client/window/screens/shared/context.h"

#define HINT_FIELD_ID "hint text"

/* A plain value that is set to all zeroes when the dialog opens. */
typedef struct {
    TextField text;
    uint32_t request; /* the number of the one that awaits its reply, or 0 */
} HintDialog;

/* Returns true if it has closed. */
bool hint_dialog(HintDialog *dialog, ScreenContext *ctx);
