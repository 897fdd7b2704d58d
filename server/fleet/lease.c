#include "server/fleet/lease.h"

#include "server/base/log.h"
#include "server/fleet/claims.h"
#include "server/fleet/directory.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_POLL_MS = 50, POLLS_PER_RENEWAL = 4, MAX_PAST_NODES = 256 };

void fleet_init(Fleet *fleet, const Settings *settings, const uint64_t *now_ms) {
    uint64_t random;
    randombytes_buf(&random, sizeof random);
    *fleet = (Fleet){settings, now_ms, .node_id = (int64_t)(random >> 1 | 1)};
    fleet->self.id = fleet->node_id;
}

void fleet_free(Fleet *fleet) {
    claims_free(fleet);
    directory_free(fleet);
    free(fleet->nodes.items);
    free(fleet->past_nodes.items);
}

static uint32_t renewal_interval_ms(const Fleet *fleet) {
    return fleet->settings->lease_ms / RENEWALS_PER_LEASE;
}

uint32_t lease_poll_ms(const Fleet *fleet) {
    uint32_t poll_ms = renewal_interval_ms(fleet) / POLLS_PER_RENEWAL;
    return poll_ms < MAX_POLL_MS ? poll_ms : MAX_POLL_MS;
}

bool lease_is_due(const Fleet *fleet) {
    return !fleet->lease.is_running && !fleet->lease.has_ended &&
           (fleet->phase >= NODE_LEAVING ||
            *fleet->now_ms >= fleet->lease.began_ms + renewal_interval_ms(fleet));
}

static LeaseRenewal make_renewal(const Fleet *fleet, uint64_t uptime_s) {
    return (LeaseRenewal){fleet->self, fleet->settings->lease_ms, fleet->phase >= NODE_LEAVING,
                          .wants_past = fleet->nodes.count == 0, .uptime_s = uptime_s};
}

static void free_renewal(LeaseRenewal *renewal) {
    free(renewal->nodes.items);
    free(renewal->past_nodes.items);
    free(renewal->fences.items);
    *renewal = (LeaseRenewal){0};
}

/* ---- The other nodes ---- */

static bool has_node(const FleetNodeList *nodes, const FleetNode *node) {
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i].id == node->id) return true;
    return false;
}

static void remember_past_node(Fleet *fleet, const FleetNode *node) {
    FleetNodeList *past = &fleet->past_nodes;
    for (size_t i = past->count; i-- > 0;)
        if (strcmp(past->items[i].address, node->address) == 0) LIST_REMOVE(*past, i);
    if (past->count == MAX_PAST_NODES) LIST_REMOVE(*past, 0);
    if (!LIST_PUSH(*past, *node)) log_line(LOG_WARNING, "a node that has left was forgotten");
}

static void take_nodes(Fleet *fleet, LeaseRenewal *renewal) {
    bool is_first = fleet->nodes.count == 0;
    for (size_t i = 0; i < renewal->past_nodes.count; i++)
        remember_past_node(fleet, &renewal->past_nodes.items[i]);
    for (size_t i = 0; i < fleet->nodes.count; i++) {
        const FleetNode *node = &fleet->nodes.items[i];
        if (node->id == fleet->node_id || has_node(&renewal->nodes, node)) continue;
        log_line(LOG_INFO, "node %s has left the fleet", node->address);
        remember_past_node(fleet, node);
        fleet->have_nodes_changed = true;
    }
    for (size_t i = 0; i < renewal->nodes.count && !is_first; i++) {
        const FleetNode *node = &renewal->nodes.items[i];
        if (has_node(&fleet->nodes, node)) continue;
        log_line(LOG_INFO, "node %s has joined the fleet", node->address);
        fleet->have_nodes_changed = true;
    }
    free(fleet->nodes.items);
    fleet->nodes = renewal->nodes;
    renewal->nodes = (FleetNodeList){0};
}

/* ---- Renewing ---- */

static void take_renewal(Fleet *fleet, LeaseRenewal *renewal, uint64_t began_ms) {
    fleet->is_reachable = true;
    fleet->lease_ends_ms = began_ms + renewal->lease_ms;
    fleet->uptime_s = renewal->uptime_s;
    take_nodes(fleet, renewal);
}

static bool run_renewal(DbJob *job, Db *db) {
    return db_renew_lease(db, &((LeaseJob *)job)->renewal, &job->err);
}

static void finish_renewal(DbJob *job) {
    LeaseJob *lease = (LeaseJob *)job;
    Fleet *fleet = lease->fleet;
    LeaseRenewal *renewal = &lease->renewal;
    if (job->succeeded && !renewal->is_leaving) claims_compare(fleet, &renewal->fences);
    if (job->succeeded && !renewal->is_address_taken) {
        if (!fleet->is_reachable) log_line(LOG_INFO, "this node is in the fleet again");
        take_renewal(fleet, renewal, lease->began_ms);
    } else {
        if (job->succeeded)
            error_set(&job->err, REASON_STORAGE, "another node advertises this node's address");
        if (fleet->is_reachable)
            log_line(LOG_ERROR, "this node cannot renew its lease, as %s", job->err.message);
        fleet->is_reachable = false;
        fleet->last_error = job->err;
    }
    lease->has_ended = renewal->is_leaving;
    free_renewal(renewal);
    lease->is_running = false;
}

void lease_renew(Fleet *fleet, uint64_t uptime_s) {
    fleet->lease = (LeaseJob){{.run = run_renewal, .finish = finish_renewal},
                              fleet,
                              make_renewal(fleet, uptime_s),
                              *fleet->now_ms,
                              .is_running = true};
    /* A node that takes over many rooms at once must not lose its own lease meanwhile. */
    db_submit_first(&fleet->db, &fleet->lease.job);
}

/* A node that was killed at this address may seem to be running until its renewal is overdue. */
static bool take_address(Fleet *fleet, Db *db, LeaseRenewal *renewal, Error *err) {
    for (int i = 0; i < RENEWALS_PER_LEASE * POLLS_PER_RENEWAL / 2; i++) {
        free_renewal(renewal);
        *renewal = make_renewal(fleet, 0);
        if (!db_renew_lease(db, renewal, err)) return false;
        if (!renewal->is_address_taken) break;
        uv_sleep(renewal_interval_ms(fleet) / POLLS_PER_RENEWAL);
    }
    return true;
}

bool lease_begin(Fleet *fleet, Db *db, TakenClaims *inherited, Error *err) {
    LeaseRenewal renewal = {0};
    Error cause;
    bool is_read = take_address(fleet, db, &renewal, &cause) &&
                   (!renewal.predecessor ||
                    db_inherit_claims(db, fleet->node_id, renewal.predecessor, inherited, &cause));
    bool has_begun = is_read && !renewal.is_address_taken;
    if (!is_read)
        error_set(err, REASON_STORAGE, "This node cannot join its fleet, as %s.", cause.message);
    else if (!has_begun)
        error_set(err, REASON_BAD_ADDRESS,
                  "Another node of the fleet is running, and advertises %s. Give each node an "
                  "address of its own with --advertise.",
                  fleet->self.address);
    if (has_begun) {
        fleet->started_ms = *fleet->now_ms;
        take_renewal(fleet, &renewal, *fleet->now_ms);
        claims_hold(fleet, inherited);
    }
    free_renewal(&renewal);
    return has_begun;
}
