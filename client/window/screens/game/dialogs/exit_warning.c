#include "client/window/screens/game/dialogs/exit_warning.h"

#include "client/window/session/class_session.h"

/* Players try a short level again and again, and a question each time would be in their way. */
enum { MIN_TICKS_TO_ASK = 30 * TICKS_PER_SECOND };

/* Whether the game is unfinished, and has a turn or some time of play behind it. */
static bool has_progress(const ClientRoom *room) {
    const ClientGame *game = client_room_game(room);
    if (!scene_has_goal(room->scene) || game->status > STATUS_PAUSED || game->ticks_played == 0)
        return false;
    if (room->scene->kind->turn_based) return game->undos > 0;
    return game->ticks_played + client_room_ticks_since(room, game, platform_now_ms()) >=
           MIN_TICKS_TO_ASK;
}

static bool is_in_round(const ClientRoom *room) {
    return room->mode == MODE_RACE && room->race.phase == PHASE_RUNNING;
}

static bool is_racing(const ClientRoom *room) {
    return is_in_round(room) && client_room_you(room)->part == PART_PLAYER &&
           client_room_game(room)->status != STATUS_WON;
}

static bool owns_game_with_progress(const ClientRoom *room) {
    bool owns =
        room->is_class_game ? client_room_you(room)->part == PART_PLAYER : room->owner == room->you;
    return room->mode != MODE_RACE && owns && has_progress(room);
}

static Question restart_warning(const ClientRoom *room) {
    bool can_be_undone = room->scene->kind->turn_based && room->permissions.undo;
    if (can_be_undone ||
        !(owns_game_with_progress(room) || (is_racing(room) && has_progress(room))))
        return (Question){0};
    return (Question){_("Start again?"), _("This game is not finished, and will be lost."),
                      _("Restart")};
}

static Question change_scene_warning(const ClientRoom *room) {
    if (is_in_round(room) && room->owner == room->you)
        return (Question){_("Change the puzzle?"),
                          _("This round will end for everyone, and cannot go on later."),
                          _("Change the puzzle")};
    if (!owns_game_with_progress(room)) return (Question){0};
    return (Question){_("Change the puzzle?"), _("This game is not finished, and will be lost."),
                      _("Change the puzzle")};
}

/* A shared server keeps any unfinished game that everyone has left. A private one keeps only the
 * game that Continue returns to. */
static Question leave_warning(const ClientSession *session, const char *answer) {
    const ClientRoom *room = &session->client.room;
    if (is_racing(room))
        return (Question){_("Leave this round?"),
                          _("If you leave now, you cannot race again until the next."), answer};
    if (session->kind != SESSION_PRIVATE || room->is_alone || !owns_game_with_progress(room))
        return (Question){0};
    return (Question){_("Leave this game?"), _("This game is not finished, and will be lost."),
                      answer};
}

/* This always asks a host, who cannot see the people in other rooms. */
static Question quit_warning(const ClientSession *session) {
    if (session->kind != SESSION_HOSTING) return leave_warning(session, _("Quit"));
    return (Question){_("Stop hosting?"),
                      session->classes.teaches ? stop_teaching_warning() : stop_hosting_warning(),
                      _("Stop hosting and quit")};
}

Question exit_warning(const ClientSession *session, GameExit exit) {
    if (exit == EXIT_RESTART) return restart_warning(&session->client.room);
    if (exit == EXIT_CHANGE_SCENE) return change_scene_warning(&session->client.room);
    if (exit == EXIT_LEAVE) return leave_warning(session, _("Leave"));
    return exit == EXIT_QUIT ? quit_warning(session) : (Question){0};
}
