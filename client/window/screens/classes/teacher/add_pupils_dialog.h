/* The dialog that adds pupils by name. Typed and pasted names gather in a list, which is kept until
 * the server has accepted it. An AddPupilsDialog starts as all zeroes, and owns that list. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    char text[MAX_TYPED + 1];
    bool is_valid;
} DraftName;

typedef struct {
    TextField field;
    LIST_OF(DraftName) names;
    size_t sent_count; /* of the first names, which `request` carries */
    uint32_t request;
    size_t name_to_reveal; /* The next pass scrolls to this one, counting from 1. */
} AddPupilsDialog;

void add_pupils_dialog_open(ScreenContext *ctx);
void add_pupils_dialog_free(AddPupilsDialog *dialog);

/* Call this in every pass, even while the dialog is closed. Returns true once, when all the names
 * have been added. */
bool add_pupils_dialog_poll(AddPupilsDialog *dialog, const ScreenContext *ctx);

/* Returns true if the teacher closes it. */
bool add_pupils_dialog_show(AddPupilsDialog *dialog, ScreenContext *ctx);
