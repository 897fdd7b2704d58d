/* The dialogs over a game: the menu, the rules, the invitation, the owner's room settings and list
 * of people, and the confirmations of steps that cannot be undone. At most one is open. */
#pragma once

#include "client/window/screens/game/dialogs/exit_warning.h"

typedef enum {
    DIALOG_NONE,
    DIALOG_INVITE,
    DIALOG_RULES,
    DIALOG_MENU,
    DIALOG_ROOM,
    DIALOG_PEOPLE,
    DIALOG_KICKS,
    DIALOG_END_ROUND,
    DIALOG_GIVE_UP,
    DIALOG_EXIT
} GameDialogId;

typedef struct {
    size_t first_row;
    uint32_t picked; /* a member's id, or 0 */
    enum { CONFIRM_NOTHING, CONFIRM_KICK, CONFIRM_HAND_OVER } confirming;
} PeopleDialog;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    GameDialogId open;       /* set it to open any dialog that has no function below */
    bool chose_resume;       /* "Back to the game" was pressed in this pass */
    GameExit asked_exit;     /* the one that DIALOG_EXIT asks about */
    GameExit confirmed_exit; /* the one to take at the end of this pass */
    SceneChoice scene;       /* for EXIT_CHANGE_SCENE */
    bool is_invitation_copied;
    uint32_t paused_epoch; /* the epoch of the game that the menu paused, or 0 */
    size_t first_rules_row;
    PeopleDialog people;
} GameDialogs;

void game_dialogs_show(GameDialogs *dialogs, ScreenContext *ctx);

/* Whether any dialog is open, including the scene picker and the overlays. */
bool game_dialogs_any_open(const GameDialogs *dialogs, const ScreenContext *ctx);

/* A solo game is paused while the menu, or any dialog reached from it, is open. */
void game_dialogs_open_menu(GameDialogs *dialogs, ScreenContext *ctx);
/* Call after all dialogs in each pass, to resume that game once they have closed. */
void game_dialogs_update_pause(GameDialogs *dialogs, ScreenContext *ctx);

/* Scrolls to the given member, or to the top for 0. */
void game_dialogs_open_people(GameDialogs *dialogs, ScreenContext *ctx, uint32_t member);

/* Every way out of a game goes through these two. The first opens a confirmation if something would
 * be lost. The second is called last in each pass, and does what no longer needs confirming. */
void game_dialogs_request_exit(GameDialogs *dialogs, ScreenContext *ctx, GameExit exit);
void game_dialogs_finish_exit(GameDialogs *dialogs, ScreenContext *ctx);

/* Whether the open dialog confirms ending or giving up a round. */
bool game_dialogs_confirms_round(const GameDialogs *dialogs);
