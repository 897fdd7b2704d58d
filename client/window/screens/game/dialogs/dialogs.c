#include "client/window/screens/game/dialogs/dialogs.h"

#include "client/window/screens/game/dialogs/invite_dialog.h"
#include "client/window/screens/game/dialogs/kicks_dialog.h"
#include "client/window/screens/game/dialogs/room_dialog.h"
#include "client/window/screens/game/race/race.h"
#include "client/window/screens/game/rules/help_dialog.h"

/* The ways out of a game. */

void game_dialogs_request_exit(GameDialogs *dialogs, ScreenContext *ctx, GameExit exit) {
    if (exit_warning(ctx->session, exit).title) {
        dialogs->open = DIALOG_EXIT;
        dialogs->asked_exit = exit;
        ui_focus(ctx->ui, NULL);
    } else {
        dialogs->confirmed_exit = exit;
    }
}

void game_dialogs_finish_exit(GameDialogs *dialogs, ScreenContext *ctx) {
    GameExit exit = dialogs->confirmed_exit;
    dialogs->confirmed_exit = EXIT_NONE;
    if (exit == EXIT_RESTART) session_command_type(ctx->session, MSG_RESTART);
    if (exit == EXIT_CHANGE_SCENE) scene_picker_play(ctx->picker, &dialogs->scene);
    if (exit == EXIT_LEAVE) session_leave_room(ctx->session);
    if (exit == EXIT_LEAVE && dialogs->next_assignment)
        session_join_room(ctx->session, &(JoinDef){.assignment = dialogs->next_assignment});
    ctx->wants_to_quit |= exit == EXIT_QUIT;
}

/* The pause behind a dialog. */

bool game_dialogs_any_open(const GameDialogs *dialogs, const ScreenContext *ctx) {
    return dialogs->open != DIALOG_NONE || dialogs->has_other_dialog ||
           scene_picker_page(ctx->picker) != PICKER_CLOSED || overlays_are_open(ctx->overlays);
}

void game_dialogs_update_pause(GameDialogs *dialogs, ScreenContext *ctx) {
    const Client *client = &ctx->session->client;
    const ClientGame *game = ctx->frame->game;
    if (client->phase != CLIENT_ONLINE) return;
    if (dialogs->paused_epoch != game->epoch || game->status > STATUS_PAUSED)
        dialogs->paused_epoch = 0;
    bool is_open = game_dialogs_any_open(dialogs, ctx);
    if (is_open && !dialogs->paused_epoch && game->status == STATUS_PLAYING &&
        session_is_solo(ctx->session) && !current_race(ctx) &&
        !client_command_is_pending(client, dialogs->pause_command)) {
        session_command_type(ctx->session, MSG_PAUSE);
        dialogs->paused_epoch = game->epoch;
    } else if (!is_open && dialogs->paused_epoch) {
        session_command_type(ctx->session, MSG_RESUME);
        dialogs->resume_command = client->last_command_number;
        dialogs->paused_epoch = 0;
    }
}

bool game_is_paused_by_owner(const GameDialogs *dialogs, const ScreenContext *ctx) {
    return room_is_paused(ctx) && !dialogs->paused_epoch &&
           !client_command_is_pending(&ctx->session->client, dialogs->resume_command);
}

void game_toggle_pause(GameDialogs *dialogs, ScreenContext *ctx) {
    if (!dialogs->paused_epoch) {
        session_command_type(ctx->session,
                             game_is_paused_by_owner(dialogs, ctx) ? MSG_RESUME : MSG_PAUSE);
        dialogs->pause_command = ctx->session->client.last_command_number;
    }
    dialogs->paused_epoch = 0;
}

/* The dialogs. Each function returns true if its dialog has closed. */

bool game_dialogs_confirms_round(const GameDialogs *dialogs) {
    return dialogs->open == DIALOG_END_ROUND || dialogs->open == DIALOG_GIVE_UP;
}

void game_dialogs_open_people(GameDialogs *dialogs, uint32_t member) {
    dialogs->open = DIALOG_PEOPLE;
    dialogs->members = (MembersDialog){.picked = member};
}

static bool confirm_command(ScreenContext *ctx, Question question, const Message *command) {
    Answer answer = confirmation_dialog(ctx->ui, question);
    if (answer == ANSWER_YES) session_command(ctx->session, command);
    return answer != ANSWER_NONE;
}

static bool confirm_round(const GameDialogs *dialogs, ScreenContext *ctx) {
    Question give_up = {_("Give up this round?"),
                        _("If you watch now, you cannot race again until the next."),
                        _("Give up and watch")};
    if (dialogs->open == DIALOG_GIVE_UP)
        return confirm_command(ctx, give_up, &(Message){MSG_SPECTATE, .spectate = {true}});
    const char *text = FORMAT(_("Still racing: %zu. They will not be able to finish."),
                              race_count_racing(&ctx->room->race));
    return confirm_command(ctx, (Question){_("End this round?"), text, _("End the round")},
                           &(Message){.type = MSG_FINISH});
}

/* The game or the round may have ended while the question was shown. */
static bool confirm_exit(GameDialogs *dialogs, ScreenContext *ctx) {
    Question question = exit_warning(ctx->session, dialogs->asked_exit);
    Answer answer = question.title ? confirmation_dialog(ctx->ui, question) : ANSWER_NO;
    if (answer == ANSWER_YES) dialogs->confirmed_exit = dialogs->asked_exit;
    return answer != ANSWER_NONE;
}

static bool confirm_close_room(ScreenContext *ctx) {
    Question question = {FORMAT(_("Close “%s”?"), ctx->room->name), close_room_warning(),
                         _("Close the room")};
    Answer answer = confirmation_dialog(ctx->ui, question);
    if (answer == ANSWER_YES) session_close_room(ctx->session, ctx->room->name);
    return answer != ANSWER_NONE;
}

static bool show_owner_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    if (!ctx->frame->owns_room) return true;
    if (dialogs->open == DIALOG_ROOM) return room_dialog(ctx);
    if (dialogs->open == DIALOG_KICKS) return kicks_dialog(ctx);
    bool closes = members_dialog(&dialogs->members, ctx);
    if (dialogs->members.wants_kicks) {
        dialogs->open = DIALOG_KICKS;
        kicks_dialog_open(ctx);
    }
    return closes;
}

static bool show_open_dialog(GameDialogs *dialogs, ScreenContext *ctx) {
    switch (dialogs->open) {
    case DIALOG_INVITE:
        return invite_dialog_show(ctx, &dialogs->is_invitation_copied);
    case DIALOG_HELP:
        return help_dialog(ctx);
    case DIALOG_HINT:
        return hint_dialog(&dialogs->hint, ctx);
    case DIALOG_ROOM:
    case DIALOG_PEOPLE:
    case DIALOG_KICKS:
        return show_owner_dialog(dialogs, ctx);
    case DIALOG_END_ROUND:
    case DIALOG_GIVE_UP:
        return confirm_round(dialogs, ctx);
    case DIALOG_CLOSE_ROOM:
        return confirm_close_room(ctx);
    case DIALOG_EXIT:
        return confirm_exit(dialogs, ctx);
    default:
        return false;
    }
}

void game_dialogs_show(GameDialogs *dialogs, ScreenContext *ctx) {
    if (!show_open_dialog(dialogs, ctx)) return;
    dialogs->is_invitation_copied = false;
    dialogs->open = DIALOG_NONE;
    ui_focus(ctx->ui, NULL);
}
