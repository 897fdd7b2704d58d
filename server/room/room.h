/* A room: one scene, its games, and the people who play or watch them. The lobby owns rooms; a room
 * owns its games and members, and holds its scene. Rooms share nothing but the store.
 *
 * room.c runs the games. Beside it, roster.h has the people, commands.h what they ask for,
 * steering.h their inputs, bulletin.h what they are told, and commit.h when they are told it. */
#pragma once

#include "common/scene/game.h"
#include "server/room/broadcast.h"
#include "server/room/outbox.h"
#include "server/store/store.h"

typedef struct {
    Game game;
    uint32_t epoch;
    uint32_t posted_tick; /* when its state was last posted */
    Broadcast broadcast;
} RoomGame;

typedef struct Room {
    Name name;
    RoomMode mode;
    bool practice;
    bool has_password;
    PasswordDigest password;

    Scene *scene;
    Scene *first_scene; /* to go back to while nothing has been stored */
    LIST_OF(RoomGame) games;
    bool paused;
    uint32_t last_epoch;
    bool is_recorded;  /* someone has asked for its logs */
    uint32_t overruns; /* rises with each tick that took too long, and falls with each other */

    Members members; /* in order of arrival */
    Member *owner;
    uint32_t last_member_id;
    size_t present;      /* members who are not away */
    bool heading_is_old; /* the owner or the number of spectators changed */
    uint64_t emptied_ms;

    Store *store;
    Outbox outbox;
    bool unstored; /* changed since the last commit began */
    bool committing;
} Room;

typedef struct {
    Name name;
    Scene *scene;
    RoomMode mode;
    bool practice;
    Bytes password;
    bool is_recorded;
} RoomPlan;

/* Gives NULL when memory has run out. */
Room *room_create(const RoomPlan *plan, Store *store);

/* Only once it has no members and no commit under way. */
void room_destroy(Room *room);

/* One tick. A room with nobody present stands still. */
void room_step(Room *room);
void room_step_while_paused(Room *room);

/* These change nothing if they give false, for want of memory. None tells anyone.
 * A restart keeps the tuning. */
bool room_start_games(Room *room, Scene *scene);
bool room_restart_games(Room *room);
bool room_restore(Room *room, const RoomRecord *record);

/* Brings each game's seats into line with the members, through its log. Gives true if any changed.
 */
bool room_sync_seats(Room *room);

/* Pauses a room that keeps taking more than its share of the tick. */
void room_note_cost(Room *room, uint64_t nanoseconds);

Status room_status(const Room *room, const RoomGame *game);
bool room_is_unfinished(const Room *room);
