/* The part of joining a room that concerns keys with several sessions, and clients with several
 * keys. A key has at most one place in a room, and a client is told which of its keys the room
 * knows. This module owns nothing. */
#pragma once

#include "server/lobby/server_state.h"

/* If the room knows one of the join's free keys better than the session's own, this answers with
 * `use_key` and returns true. The join then has no other effect. `name` is the room's name as the
 * join spells it. */
bool shared_keys_redirect(const Session *session, const Room *room, const Name *name,
                          const Message *join);

/* Returns false if the session may not join. Otherwise, if another session of its key has a place
 * in the room, this gives it that place, and the join must go on. `room` is NULL for a new room. */
bool shared_keys_prepare_join(Server *server, Session *session, Room *room, const Message *join,
                              Error *err);
