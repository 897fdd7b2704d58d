/* Joins a fleet, and keeps the node's lease alive. Each renewal also brings the other nodes, the
 * fleet's uptime, and the news of any claim that this node has lost. The Fleet owns all of it. */
#pragma once

#include "server/fleet/fleet.h"

/* Gives the node its id. The settings and the clock must outlive the Fleet. */
void fleet_init(Fleet *fleet, const Settings *settings, const uint64_t *now_ms);
void fleet_free(Fleet *fleet); /* Its database thread must have stopped. */

/* Takes a lease for the address in `fleet->self`, and the claims that an earlier node has left at
 * that address. It blocks, for up to a lease if another node seems to be running there. The caller
 * frees `inherited`. */
bool lease_begin(Fleet *fleet, Db *db, TakenClaims *inherited, Error *err);

/* How often the caller should ask lease_is_due. */
uint32_t lease_poll_ms(const Fleet *fleet);
bool lease_is_due(const Fleet *fleet);

/* Reports `fleet->self`. In the phase NODE_LEAVING, it ends the lease instead. */
void lease_renew(Fleet *fleet, uint64_t uptime_s);
