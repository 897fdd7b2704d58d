/* The rooms of games that are played alone. A key has one, which is found by that key and never by
 * its random name. This module finds such a room, and decides whether a join keeps its game.
 * rooms.h does the joining. It owns nothing. */
#pragma once

#include "server/lobby/server_state.h"

/* Each returns NULL if the key has no such room. The first ignores a room that is closing. */
Room *alone_rooms_find(const Server *server, const PublicKey *key);
const RoomSummary *alone_rooms_find_stored(const Server *server, const PublicKey *key);

/* Nobody can guess this name, so nobody can take it first. The host types it to close the room. */
Name alone_rooms_make_name(void);

/* Whether the join asks for a certain scene, even if the key has a game. */
bool alone_rooms_join_needs_scene(const Session *session, const Message *join);

/* Whether the join returns to the room's game. `scene` is NULL unless the join needs a scene. */
bool alone_rooms_keeps_game(const Room *room, const Message *join, const Scene *scene);

/* A page that is reloaded may choose another key than it had. If one of the join's free keys lost
 * its seat later than the session's own, this answers with `use_key` and returns true. */
bool alone_rooms_redirect(const Server *server, const Session *session, const Message *join);

/* Closes the key's rooms other than `newest`, and replaces any other client that is in them. */
void alone_rooms_close_older(Server *server, const Session *session, const Room *newest);
