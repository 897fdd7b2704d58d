/* The owner's list of people, for kicking a member or handing the room over. */
#pragma once

#include "client/window/screens/shared/context.h"

/* A plain value that starts as all zeroes. */
typedef struct {
    uint32_t picked;  /* a member's id, or 0 */
    bool is_revealed; /* the list has scrolled to that member */
    enum { CONFIRM_NOTHING, CONFIRM_KICK, CONFIRM_HAND_OVER } confirming;
    bool wants_kicks; /* the list of those who are kicked out was asked for */
} MembersDialog;

/* Returns true if it was closed. */
bool members_dialog(MembersDialog *dialog, ScreenContext *ctx);
