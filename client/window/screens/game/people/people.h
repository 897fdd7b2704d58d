/* The other people in the room. While there are any, two small buttons open the chat and the list
 * of people: as a card beside the scene, or as a dialog where there is no space for that. In a
 * new room, a button invites them. */
#pragma once

#include "client/window/screens/game/people/chat.h"

typedef enum { PEOPLE_CLOSED, PEOPLE_CHAT, PEOPLE_LIST } PeoplePage;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    Chat chat;
    PeoplePage page;
    bool closes_on_enter;   /* The chat was opened by its key, for one line. */
    uint32_t picked_member; /* whom the owner has pressed in the list; the caller clears it */
    bool wants_to_invite;   /* The caller clears this too. */
} People;

/* A frame has no area if there is nothing in it. */
typedef struct {
    Rect buttons, card;
} PeopleFrames;

/* Shows the buttons at the top right of `bounds`, and any open card beneath them. Call it before
 * anything that has a shortcut. */
PeopleFrames people_show(People *people, ScreenContext *ctx, Rect bounds);

/* Shows the lines that have just arrived, in the space that all the other cards have left. */
void people_show_newest(People *people, ScreenContext *ctx, Rect bounds);

/* While this is true, disable the screen's widgets, and call people_dialog after them. */
bool people_have_dialog(const People *people, const Ui *ui);
void people_dialog(People *people, ScreenContext *ctx);

/* Opens the chat for one line, even if nobody else is there. */
void people_start_typing(People *people, Ui *ui);
