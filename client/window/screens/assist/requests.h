/* What the files of help share: who may have which help, and how it is asked for. */
#pragma once

#include "client/window/screens/assist/assist.h"

typedef enum { AID_UNDO, AID_REDO, AID_HINT, AID_SHOW, AID_MAP, AID_REVIEW } Aid;

/* Whether it is meant for someone in this part, in this kind of room. */
bool aid_is_offered(const RoomView *room, Aid aid);

/* Why it cannot be had now, in a sentence; NULL if it can. The server has the last word. */
const char *aid_obstacle(const RoomView *room, Aid aid);

/* Asks for it, or puts it away if it is on. */
void aid_use(App *app, Aid aid);

/* Whether an answer has been long enough in coming to say so. */
bool question_is_slow(const Question *question);
