/* The dialog that asks before a step that cannot be undone. It keeps no state. */
#pragma once

#include "client/window/ui/state.h"

/* `answer` labels the button that says yes. */
typedef struct {
    const char *title, *text, *answer;
} Question;

typedef enum { ANSWER_NONE, ANSWER_YES, ANSWER_NO } Answer;

Answer confirmation_dialog(Ui *ui, Question question);
