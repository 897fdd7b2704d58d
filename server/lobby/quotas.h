/* The quotas that keep rooms, games played alone and results from filling the disk. Each of the
 * three has one for the whole server and one for each address. At a quota, abandoned rooms give
 * way, and then the newcomer is refused. Kept rooms and results never give way. The first two also
 * have quotas in memory. This module owns nothing. */
#pragma once

#include "server/lobby/server_state.h"

/* The quotas that a room counts against. */
typedef struct {
    uint64_t address;
    bool is_alone;
} QuotaGroup;

/* Fails unless one more room of the group fits in memory. */
bool quotas_check_memory(const Server *server, QuotaGroup group, Error *err);

/* The same for a class's game. server/classes/quotas.h has the quotas on the disk. */
bool quotas_check_class_games(const Server *server, Error *err);

/* Makes space for `bytes` more in a room of this maker. If that is impossible, it closes nothing.
 */
bool quotas_make_space(Server *server, QuotaGroup group, const PublicKey *maker, size_t bytes,
                       Error *err);

/* A room grows as it is played, so an address's rooms can pass their quota. This fails once they
 * have passed it by so much that none of them may be loaded. */
bool quotas_check_load(const Server *server, const RoomSummary *room, Error *err);

/* For RoomServices. */
RoomQuotas quotas_for_rooms(Server *server);
