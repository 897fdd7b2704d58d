/* What the files of help share: who may have which help, and how it is asked for. */
#pragma once

#include "client/window/screens/game/assist.h"

typedef enum {
    ASSIST_UNDO,
    ASSIST_REDO,
    ASSIST_HINT,
    ASSIST_SHOW,
    ASSIST_MAP,
    ASSIST_REVIEW
} Assist;

/* Whether it is meant for someone in this part, in this kind of room. */
bool aid_is_offered(const ClientRoom *room, Assist assist);

/* Why it cannot be had now, in a sentence; NULL if it can. The server has the last word. */
const char *aid_obstacle(const ClientRoom *room, Assist assist);

/* Asks for it, or puts it away if it is on. */
void aid_use(App *app, Assist assist);

/* Whether an answer has been long enough in coming to say so. */
bool question_is_slow(const Question *question);
