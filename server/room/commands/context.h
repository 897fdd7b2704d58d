/* One command while it is being carried out, and the checks that many commands share. A Request
 * borrows everything. Each check gives false after filling in `why`. */
#pragma once

#include "server/room/room.h"

typedef struct {
    Room *room;
    Member *member;
    uint32_t epoch;
    Message *action;
    OwedAnswer *answer;
    bool waits; /* the answer is to be settled later */
    Refusal why;
} Request;

/* The one that the member plays or follows. */
RoomGame *request_game(const Request *request);

bool request_is_stale(const Request *request);
bool request_is_current(Request *request);
bool request_is_by_player(Request *request);
/* `what` ends the sentence "Only the room's owner can ...". */
bool request_is_by_owner(Request *request, const char *what);
bool request_is_allowed(Request *request, bool is_allowed, const char *what);

/* The room lets its games run: no race is waiting or over, and there is no pause. */
bool request_finds_room_running(Request *request);
bool request_finds_game_going(Request *request);

void request_wait(Request *request, Until until);
void request_settle(Request *request, bool done);

/* A `did`, for those who see the member's game or for the whole room. */
void request_tell_viewers(const Request *request);
void request_tell_room(const Request *request);
