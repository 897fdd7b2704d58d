/* What a teacher can do for the pupil whom they have chosen in the live view. A HelpPupilDialog is
 * a plain value that starts as all zeroes. */
#pragma once

#include "client/window/screens/classes/shared/assignment_scenes.h"
#include "client/window/screens/shared/context.h"
#include "client/window/ui/widgets/text_field.h"

typedef struct {
    uint32_t pupil; /* The page sets this to open the dialog. It is 0 while that is closed. */
    bool shows_real_name;
    TextField hint;
    /* The dialog stays open until its request has succeeded, so a refusal loses no typing. */
    uint32_t request;
    uint32_t assignment_to_watch; /* once it has, or 0 if the request is a hint */
} HelpPupilDialog;

void help_pupil_dialog_show(HelpPupilDialog *dialog, ScreenContext *ctx, AssignmentScenes *scenes);
