/* Which dialog is open over a game, and what follows from that: a solo game is paused behind any of
 * them, and each way out of a game asks first if something would be lost. At most one is open. */
#pragma once

#include "client/window/screens/game/dialogs/exit_warning.h"
#include "client/window/screens/game/dialogs/hint_dialog.h"
#include "client/window/screens/game/dialogs/members_dialog.h"

typedef enum {
    DIALOG_NONE,
    DIALOG_MENU, /* game_menu.h shows these two */
    DIALOG_TOOLS,
    DIALOG_INVITE,
    DIALOG_HELP,
    DIALOG_HINT,
    DIALOG_ROOM,
    DIALOG_PEOPLE,
    DIALOG_KICKS,
    DIALOG_CLOSE_ROOM,
    DIALOG_END_ROUND,
    DIALOG_GIVE_UP,
    DIALOG_EXIT
} GameDialogId;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    GameDialogId open;        /* set it to open any dialog that has no function below */
    bool has_other_dialog;    /* another part of the screen shows a dialog of its own */
    bool chose_resume;        /* "Back to the game" was pressed in this pass */
    GameExit asked_exit;      /* the one that DIALOG_EXIT asks about */
    GameExit confirmed_exit;  /* the one to take at the end of this pass */
    SceneChoice scene;        /* for EXIT_CHANGE_SCENE */
    uint32_t next_assignment; /* to open after EXIT_LEAVE, or 0 */
    bool is_invitation_copied;
    uint32_t paused_epoch;   /* the epoch of the game that is paused for a dialog, or 0 */
    uint32_t resume_command; /* the number of the last command that ended such a pause */
    uint32_t pause_command;  /* and of the last one with which the owner paused or resumed */
    MembersDialog members;
    HintDialog hint;
} GameDialogs;

void game_dialogs_show(GameDialogs *dialogs, ScreenContext *ctx);

/* Whether any dialog is open, including the scene picker and the overlays. */
bool game_dialogs_any_open(const GameDialogs *dialogs, const ScreenContext *ctx);

/* Call after all dialogs in each pass, to pause a solo game while any is open, and then resume it.
 */
void game_dialogs_update_pause(GameDialogs *dialogs, ScreenContext *ctx);
/* Whether the game is paused, and not merely for a dialog. */
bool game_is_paused_by_owner(const GameDialogs *dialogs, const ScreenContext *ctx);
/* A game that is paused for a dialog then stays paused after it. */
void game_toggle_pause(GameDialogs *dialogs, ScreenContext *ctx);

/* Scrolls to the given member, or to the top for 0. */
void game_dialogs_open_people(GameDialogs *dialogs, uint32_t member);

/* Every way out of a game goes through these two. The first opens a confirmation if something would
 * be lost. The second is called last in each pass, and does what no longer needs confirming. */
void game_dialogs_request_exit(GameDialogs *dialogs, ScreenContext *ctx, GameExit exit);
void game_dialogs_finish_exit(GameDialogs *dialogs, ScreenContext *ctx);

/* Whether the open dialog confirms ending or giving up a round. */
bool game_dialogs_confirms_round(const GameDialogs *dialogs);
