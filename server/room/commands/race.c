#include "server/room/commands/race.h"

#include "server/room/games.h"
#include "server/room/members.h"
#include "server/room/race/race.h"
#include "server/room/race/teams.h"
#include "server/room/sync/notify.h"

static bool has_racers(const Room *room) {
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i]->part != PART_SPECTATOR && !room->members.items[i]->away)
            return true;
    return false;
}

static bool is_between_rounds(Request *request) {
    RacePhase phase = request->room->race->phase;
    return phase == PHASE_GATHERING || phase == PHASE_FINISHED ||
           refuse(&request->why, REASON_UNDER_WAY, "A round is under way. Finish it first.");
}

static bool start(Request *request) {
    Room *room = request->room;
    if (!request_is_by_owner(request, "start the race") || !is_between_rounds(request))
        return false;
    if (!has_racers(room))
        return refuse(&request->why, REASON_NO_RACERS, "Nobody has taken a seat yet.");
    if (!race_has_room_for_a_round(room))
        return refuse(&request->why, REASON_TOO_MANY_ROUNDS,
                      "This room has 1 MiB of results, which is all that it can hold. Export them, "
                      "and make a new room.");
    if (!games_restart(room)) return refuse_for_memory(&request->why);
    request_tell_room(request);
    race_count_down(room);
    return true;
}

static bool finish(Request *request) {
    Room *room = request->room;
    if (!request_is_by_owner(request, "end the race")) return false;
    if (room->race->phase == PHASE_GATHERING || room_race_is_over(room))
        return request_finds_room_running(request);
    request_tell_room(request);
    room->paused = false;
    if (room->race->phase == PHASE_COUNTDOWN)
        race_gather(room);
    else
        race_finish(room);
    return true;
}

static bool copy_takes(Request *request, uint32_t size) {
    uint32_t most = request->room->scene->players;
    return size <= most ||
           refuse(&request->why, REASON_TEAM_FULL, "In this scene a team has at most %u.", most);
}

static bool may_group(Request *request) {
    request->answer->stands_anyway = true;
    return request_is_by_owner(request, "make teams") && is_between_rounds(request);
}

static bool put_in_team(Request *request) {
    Room *room = request->room;
    uint32_t team = request->action->team.team;
    Member *member = roster_find(room, request->action->team.member);
    if (!member) return refuse(&request->why, REASON_BAD_COMMAND, "Nobody here has that id.");
    if (!may_group(request) || (team > 0 && team != member->team &&
                                !copy_takes(request, lineup_team_size(room, team) + 1)))
        return false;
    member->team = team;
    lineup_deal(room, member);
    roster_deal_seats(room);
    return true;
}

static bool form_teams(Request *request) {
    if (!may_group(request) || !copy_takes(request, request->action->teams.size)) return false;
    lineup_form_teams(request->room, request->action->teams.size);
    roster_deal_seats(request->room);
    return true;
}

static bool follow(Request *request) {
    Room *room = request->room;
    Member *member = request->member;
    if (request->action->follow.game >= room->games_in_use)
        return refuse(&request->why, REASON_BAD_COMMAND, "This race has no such copy.");
    if (member->part == PART_PLAYER)
        return refuse(&request->why, REASON_NOT_ALLOWED, "Racers see only their own copy.");
    if (!request_is_allowed(request, room->policy.boards || member == room->owner,
                            "watching the boards"))
        return false;
    request->answer->stands_anyway = true;
    member->game = request->action->follow.game;
    room->sights_are_old = true;
    bulletin_member_alone(room, member);
    return true;
}

bool race_carry_out(Request *request) {
    if (!request->room->race)
        return refuse(&request->why, REASON_BAD_COMMAND, "This room is not a race.");
    switch (request->action->type) {
    case MSG_START:
        return start(request);
    case MSG_FINISH:
        return finish(request);
    case MSG_TEAM:
        return put_in_team(request);
    case MSG_TEAMS:
        return form_teams(request);
    case MSG_FOLLOW:
        return follow(request);
    default:
        if (!request_is_by_owner(request, "export the results")) return false;
        race_write_results(request->room, &request->answer->enclosure);
        return true;
    }
}
