/* The dialog about one pupil, who is waiting or approved, and the questions that it leads to. A
 * PupilDialog starts as all zeroes, and owns nothing. */
#pragma once

#include "client/window/screens/classes/teacher/parts.h"

typedef enum {
    PUPIL_CLOSED,
    PUPIL_CHOICES,
    PUPIL_SAME_AS,
    PUPIL_CONFIRM_SAME_AS,
    PUPIL_RENAME,
    PUPIL_CODE,
    PUPIL_NEW_CODE,
    PUPIL_REMOVE,
} PupilDialogPage;

typedef struct {
    PupilDialogPage page;
    uint32_t pupil;
    uint32_t same_as; /* the approved pupil who the waiting one may be, or 0 */
    RenameDialog rename;
    bool is_code_copied;
    uint32_t new_code_request;
} PupilDialog;

/* `namesake` is the approved pupil whose name looks like the waiting one's, or 0. */
void pupil_dialog_open(PupilDialog *dialog, ScreenContext *ctx, uint32_t pupil, uint32_t namesake);

/* It closes by itself if the pupil is no longer in the class. */
void pupil_dialog_show(PupilDialog *dialog, ScreenContext *ctx);

/* Lets in a waiting pupil as somebody new, or turns them away. */
void answer_waiting_pupil(ScreenContext *ctx, uint32_t pupil, bool lets_in);
