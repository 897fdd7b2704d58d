#include "server/node.h"

#include "server/classes/service.h"
#include "server/fleet/lease.h"
#include "server/fleet/redirect.h"
#include "server/lobby/placement.h"
#include "server/lobby/quotas.h"
#include "server/lobby/rooms.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/persist/commit.h"

#include <stdlib.h>

enum {
    EXPIRE_EVERY_MS = 60 * 1000,
    /* For storing the rooms, and again for ending the lease. Clients are then sent on anyway. */
    DRAIN_STEP_MS = 1000,
    REFUSING_LOAD = 1 << 24, /* It ranks a node that is full or failing behind all the others. */
};

/* ---- The rooms that no node holds ---- */

static bool on_claims_taken(void *context, DbContents *contents, const RoomChoice *choice) {
    Server *server = context;
    for (size_t i = 0; i < contents->damaged_rooms.count; i++)
        stored_rooms_set_aside(server, &contents->damaged_rooms.items[i]);
    for (size_t i = 0; i < contents->rooms.count; i++) {
        RoomSummary *summary = &contents->rooms.items[i].summary;
        summary->is_occupied = contents->rooms.items[i].is_occupied;
        uint64_t name_hash = summary->name_hash;
        bool is_evicted = choice && choice->type == ROOMS_TO_EVICT && !summary->is_occupied &&
                          summary->fate != FATE_KEPT;
        if (!stored_rooms_add(server, summary)) return false;
        *summary = (RoomSummary){0};
        if (is_evicted) stored_rooms_close(server, stored_rooms_find(server, name_hash));
    }
    if (choice && choice->type == ROOMS_EXPIRED) stored_rooms_sweep(server);
    return true;
}

static void expire_again_if_full(void *fleet, size_t chosen, const Error *failure) {
    if (!failure && chosen == MAX_CHOSEN_ROOMS)
        ((Fleet *)fleet)->next_expiry_ms = *((Fleet *)fleet)->now_ms + 1000;
}

/* A dead node's room whose members have not come back is loaded too, so that their seats run out
 * and its round gets its results. A node that has just started leaves them time to ask first. */
static void claim_expired_rooms(Server *server) {
    Fleet *fleet = &server->fleet;
    if (server->now_ms < fleet->next_expiry_ms || fleet_lease_has_ended(fleet)) return;
    uint64_t hold_s = server->settings->seat_hold, uptime_s = server->commits.uptime_s;
    fleet->next_expiry_ms =
        server->now_ms + (hold_s * 1000 < EXPIRE_EVERY_MS ? hold_s * 1000 : EXPIRE_EVERY_MS);
    bool has_waited = server->now_ms - fleet->started_ms >= hold_s * 1000 && uptime_s > hold_s;
    RoomChoice expired = {ROOMS_EXPIRED, uptime_s,
                          .occupied_before_s = has_waited ? uptime_s - hold_s : 0};
    claims_take_rooms(fleet, expired, expire_again_if_full, fleet);
}

/* ---- The lease ---- */

static bool refuses_newcomers(const Server *server) {
    return server->connected >= server->settings->max_clients ||
           server_storage_is_failing(server) ||
           !quotas_check_memory(server, (QuotaGroup){.is_alone = false}, &(Error){0});
}

static void renew_lease(Server *server) {
    FleetNode *self = &server->fleet.self;
    self->clients = server->connected;
    self->rooms = 0;
    self->load = refuses_newcomers(server) ? REFUSING_LOAD : 0;
    for (size_t i = 0; i < server->rooms.count; i++) {
        const SavedRoom *room = &server->rooms.items[i]->saved;
        self->rooms += !room->is_alone && !room->work;
        if (!room->work) self->load += (uint32_t)server->rooms.items[i]->members.count;
    }
    for (size_t i = 0; i < server->classes.classrooms.count; i++)
        self->load += (uint32_t)server->classes.classrooms.items[i]->attendees.count;
    lease_renew(&server->fleet, server->commits.uptime_s);
}

/* The uptime never goes back, and the node that is furthest ahead sets it for all. */
static void follow_uptime(Server *server) {
    if (server->fleet.uptime_s <= server->commits.uptime_s) return;
    server->started_ms = server->now_ms;
    server->earlier_uptime_s = server->commits.uptime_s = server->fleet.uptime_s;
}

static void announce_nodes(Server *server) {
    server->fleet.is_cut_off = fleet_lease_has_ended(&server->fleet);
    server->fleet.have_nodes_changed = false;
    for (size_t i = 0; i < server->sessions.count; i++)
        redirect_send_nodes(&server->fleet, server->sessions.items[i]);
}

/* ---- Draining ---- */

void node_drain(Server *server) {
    server->fleet.phase = NODE_DRAINING;
    server->fleet.drain_by_ms = server->now_ms + DRAIN_STEP_MS;
    for (size_t i = 0; i < server->rooms.count; i++)
        room_mark_dirty(server->rooms.items[i], ROOM_DIRTY);
}

static bool is_all_stored(const Server *server) {
    for (size_t i = 0; i < server->rooms.count; i++)
        if (!server->rooms.items[i]->is_lost && !room_is_stored(server->rooms.items[i]))
            return false;
    return !server->commits.has_work && server->db->unfinished == 0 &&
           class_service_is_idle(&server->classes);
}

/* Counts `clients` towards the node that it returns. Returns NULL if there is no other node. */
static const FleetNode *choose_successor(Fleet *fleet, size_t clients) {
    FleetNode *chosen = NULL;
    for (size_t i = 0; i < fleet->nodes.count; i++) {
        FleetNode *node = &fleet->nodes.items[i];
        if (node->id == fleet->node_id) continue;
        if (!chosen || (node->is_overdue == chosen->is_overdue ? node->load < chosen->load
                                                               : chosen->is_overdue))
            chosen = node;
    }
    if (chosen) chosen->load += (uint32_t)clients;
    return chosen;
}

/* All the clients of one claim go to one node, so none of them is redirected twice. */
static void hand_over(Fleet *fleet, ClaimId id, size_t clients) {
    Claim *claim = claims_find(fleet, id);
    if (!claim || claim->owner) return;
    const FleetNode *successor = choose_successor(fleet, clients);
    claim->state = CLAIM_IS_LOST;
    claim->owner = successor ? malloc(sizeof *claim->owner) : NULL;
    if (claim->owner) *claim->owner = *successor;
}

static void send_clients_on(Server *server) {
    Fleet *fleet = &server->fleet;
    for (size_t i = 0; i < server->classes.classrooms.count; i++) {
        const Classroom *classroom = server->classes.classrooms.items[i];
        hand_over(fleet, (ClaimId){CLAIM_CLASS, classroom->saved.id}, classroom->attendees.count);
    }
    for (size_t i = 0; i < server->rooms.count; i++) {
        const Room *room = server->rooms.items[i];
        hand_over(fleet, saved_room_claim(&room->saved), room->members.count);
    }
    placement_poll(server);
    for (size_t i = 0; i < server->sessions.count; i++)
        if (server->sessions.items[i]->sender.send)
            redirect_or_dismiss(fleet, server->sessions.items[i], choose_successor(fleet, 1));
}

static void continue_draining(Server *server) {
    Fleet *fleet = &server->fleet;
    bool is_late = server->now_ms >= fleet->drain_by_ms;
    if (fleet->phase == NODE_DRAINING && (is_late || is_all_stored(server))) {
        fleet->phase = NODE_LEAVING;
        fleet->drain_by_ms = server->now_ms + DRAIN_STEP_MS;
    } else if (fleet->phase == NODE_LEAVING && (is_late || fleet->lease.has_ended)) {
        send_clients_on(server);
        fleet->phase = NODE_GONE;
    }
}

/* ---- Polling ---- */

void node_init(Server *server) {
    fleet_init(&server->fleet, server->settings, &server->now_ms);
    server->fleet.on_claims_taken = on_claims_taken;
    server->fleet.context = server;
}

void node_poll(Server *server) {
    Fleet *fleet = &server->fleet;
    db_worker_poll(&fleet->db);
    follow_uptime(server);
    if (fleet->have_nodes_changed || fleet->is_cut_off != fleet_lease_has_ended(fleet))
        announce_nodes(server);
    continue_draining(server);
    if (lease_is_due(fleet)) renew_lease(server);
    if (fleet_is_draining(fleet)) return;
    claim_expired_rooms(server);
    rooms_load_occupied(server);
    placement_poll(server);
}
