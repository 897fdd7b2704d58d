/* The commands that only a race has. */
#include "server/room/race/race.h"
#include "server/room/commands/handlers.h"
#include "server/room/members/members.h"
#include "server/room/race/progress.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

static bool has_racers(const Room *room) {
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i]->part != PART_SPECTATOR && !room->members.items[i]->away)
            return true;
    return false;
}

static bool require_between_rounds(RoomCommand *cmd) {
    RacePhase phase = cmd->room->saved.race->phase;
    return phase == PHASE_GATHERING || phase == PHASE_FINISHED ||
           error_set(&cmd->err, REASON_UNDER_WAY, "A round is under way. Finish it first.");
}

bool on_start(RoomCommand *cmd) {
    Room *room = cmd->room;
    if (!require_race(cmd) || !require_owner(cmd, "start the race") || !require_between_rounds(cmd))
        return false;
    if (!has_racers(room))
        return error_set(&cmd->err, REASON_NO_RACERS, "Nobody has taken a seat yet.");
    const RoomQuotas *quotas = &room->services.quotas;
    if (!quotas->check_round(quotas->context, room, &cmd->err)) return false;
    if (!games_restart(room)) return error_out_of_memory(&cmd->err);
    command_report(cmd, ABOUT_THE_ROOM);
    room->saved.race->starter = cmd->member->session->key;
    race_count_down(room);
    return true;
}

bool on_finish(RoomCommand *cmd) {
    Room *room = cmd->room;
    if (!require_race(cmd) || !require_owner(cmd, "end the race")) return false;
    if (room->saved.race->phase == PHASE_GATHERING || room_race_is_over(room))
        return require_room_running(cmd);
    if (room->saved.race->phase == PHASE_RUNNING && progress_awaits_solver(room)) {
        command_defer(cmd, UNTIL_SOLVED);
        return true;
    }
    command_report(cmd, ABOUT_THE_ROOM);
    room->saved.paused = false;
    if (room->saved.race->phase == PHASE_COUNTDOWN)
        race_gather(room);
    else
        race_finish(room);
    return true;
}

bool on_order(RoomCommand *cmd) {
    if (!require_race(cmd) || !require_owner(cmd, "choose how racers are placed") ||
        !require_between_rounds(cmd))
        return false;
    cmd->room->saved.race->is_time_first = !cmd->action->order.cost_first;
    notify_race(cmd->room);
    return true;
}

static bool require_team_fits(RoomCommand *cmd, uint32_t size) {
    uint32_t max = cmd->room->saved.scene->players;
    return size <= max ||
           error_set(&cmd->err, REASON_TEAM_FULL, "In this scene a team has at most %u.", max);
}

static bool require_may_set_teams(RoomCommand *cmd) {
    cmd->reply->keeps_result_on_rollback = true;
    return require_owner(cmd, "make teams") && require_between_rounds(cmd);
}

bool on_team(RoomCommand *cmd) {
    if (!require_race(cmd)) return false;
    Room *room = cmd->room;
    uint32_t team = cmd->action->team.team;
    Member *member = room_find_member(room, cmd->action->team.member);
    if (!member) return error_set(&cmd->err, REASON_BAD_COMMAND, "Nobody here has that id.");
    if (!require_may_set_teams(cmd) || (team > 0 && team != member->team &&
                                        !require_team_fits(cmd, members_team_size(room, team) + 1)))
        return false;
    members_set_team(member, team);
    return true;
}

bool on_teams(RoomCommand *cmd) {
    if (!require_race(cmd) || !require_may_set_teams(cmd) ||
        !require_team_fits(cmd, cmd->action->teams.size))
        return false;
    members_form_teams(cmd->room, cmd->action->teams.size);
    members_assign_seats(cmd->room);
    return true;
}

bool on_follow(RoomCommand *cmd) {
    if (!require_race(cmd)) return false;
    Room *room = cmd->room;
    Member *member = cmd->member;
    if (cmd->action->follow.game >= room->games_in_use)
        return error_set(&cmd->err, REASON_BAD_COMMAND, "This race has no such copy.");
    if (member->part == PART_PLAYER)
        return error_set(&cmd->err, REASON_NOT_ALLOWED, "Racers see only their own copy.");
    if (!require_allowed(cmd, room->saved.permissions.boards || member == room->owner,
                         "watching the boards"))
        return false;
    cmd->reply->keeps_result_on_rollback = true;
    member->game = cmd->action->follow.game;
    room->visibility_changed = true;
    notify_member_privately(room, member);
    return true;
}
