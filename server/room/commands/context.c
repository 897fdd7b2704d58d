#include "server/room/commands/context.h"

#include "server/room/sync/notify.h"

RoomGame *request_game(const Request *request) {
    return &request->room->games.items[request->member->game];
}

bool request_is_stale(const Request *request) {
    return request->epoch != request_game(request)->epoch;
}

bool request_is_current(Request *request) {
    return !request_is_stale(request) ||
           refuse(&request->why, REASON_STALE, "The game was started afresh just before that.");
}

bool request_is_by_player(Request *request) {
    const Race *race = request->room->race;
    if (request->member->part == PART_PLAYER) return true;
    return refuse(&request->why, REASON_SPECTATOR, "You are watching. %s",
                  request->member->part == PART_SPECTATOR ? "Take a seat to play."
                  : race && race_has_entrants(race)
                      ? "You will race in the next round."
                      : "You will get the next seat that comes free.");
}

bool request_is_by_owner(Request *request, const char *what) {
    const Member *owner = request->room->owner;
    if (request->member == owner) return true;
    if (!owner)
        return refuse(&request->why, REASON_NOT_OWNER,
                      "Only the room's owner, who is away, can %s.", what);
    return refuse(&request->why, REASON_NOT_OWNER, "Only the room's owner, %s, can %s.",
                  owner->name.text, what);
}

bool request_is_allowed(Request *request, bool is_allowed, const char *what) {
    return is_allowed ||
           refuse(&request->why, REASON_NOT_ALLOWED, "The room's owner has turned %s off.", what);
}

bool request_finds_room_running(Request *request) {
    const Room *room = request->room;
    if (room_race_is_over(room))
        return refuse(&request->why, REASON_GAME_OVER, "The race is over.");
    if (room->race && room->race->phase != PHASE_RUNNING)
        return refuse(&request->why, REASON_NOT_STARTED, "The race has not started yet.");
    return !room->paused || refuse(&request->why, REASON_PAUSED, "The game is paused.");
}

bool request_finds_game_going(Request *request) {
    Status status = game_status(&request_game(request)->game);
    if (status == STATUS_PLAYING) return true;
    const Room *room = request->room;
    return refuse(&request->why, REASON_GAME_OVER, "%s",
                  room_race_is_over(room) ? "The race is over."
                  : room->race && status == STATUS_WON
                      ? "You have finished this round."
                      : "The game is over. Restart it to play again.");
}

void request_wait(Request *request, Until until) {
    request->waits = true;
    request->answer->until = until;
}

void request_settle(Request *request, bool done) {
    if (done && request->answer->enclosure.failed) done = refuse_for_memory(&request->why);
    if (!request->waits)
        outbox_settle(&request->room->outbox, request->answer, done ? NULL : &request->why);
}

void request_tell_viewers(const Request *request) {
    bulletin_deed(request->room, request->member, request->action, false);
}

void request_tell_room(const Request *request) {
    bulletin_deed(request->room, request->member, request->action, true);
}
