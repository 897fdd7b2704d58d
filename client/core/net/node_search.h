/* The nodes of a fleet that a client knows, and the order in which it tries them when it needs a
 * new link. After a redirect, the named node is tried alone at first. Otherwise the other nodes
 * take turns in a random order, followed by the client's last node and the address that the user
 * gave.
 *
 * A NodeSearch starts as all zeroes, owns everything in it, and borrows `home`, which is the
 * address that the user gave. Nothing here blocks. */
#pragma once

#include "client/core/net/server_addresses.h"
#include "common/base/token_bucket.h"
#include "common/codec/message.h"

/* One way to reach a server. */
typedef struct {
    ServerUrl url;
    ServerAddresses addresses; /* A node's are all zeroes until its first turn. */
} Endpoint;

/* A node has an address and a URL, and a redirect may name a node that is not listed. */
enum { MAX_ENDPOINTS = 2 * (MAX_LISTED_NODES + 1) + 1 };

typedef struct {
    Endpoint *home;
    bool is_browser; /* It can use https, and cannot use an address. */
    Buffer nodes;    /* the `node` frames of the latest `nodes` */
    Buffer target;   /* the `node` frame of the node to try first, or nothing */
    bool prefers_home;
    bool is_in_fleet;
    bool is_only_node; /* The latest `nodes` named no other. */
    bool is_cut_off;   /* The client's node has lost its database, and there are others to try. */
    uint32_t unanswered_targets; /* how many searches in a row have not reached their target */
    Error problem; /* why the last node that was named could not be used; or all zeroes */
    TokenBucket searches;
    /* The search that is under way. There is none while `count` is 0. */
    Endpoint *order[MAX_ENDPOINTS];
    size_t count, target_count, turn;
    uint64_t started_ms, turn_ms;
} NodeSearch;

void node_search_free(NodeSearch *search);

/* Takes the fields of a `nodes`, and ignores what it cannot read. No rows mean no fleet. */
void node_search_set_nodes(NodeSearch *search, Bytes rows, bool is_cut_off);

/* Makes the next search start at that node, or at any if `address` is empty. Returns false if this
 * client has no way to reach it. */
bool node_search_redirect(NodeSearch *search, const char *address, const char *url, Error *err);

/* Makes the next search start where the client is now. */
void node_search_return(NodeSearch *search, bool is_at_home);

/* Begins a search if there is none. Returns the endpoint whose turn it is, or NULL for a pause. A
 * client that still has a link takes its time. */
Endpoint *node_search_next(NodeSearch *search, uint64_t now_ms, bool has_link);

/* Whether this is the node that the search was to start at. */
bool node_search_is_target(const NodeSearch *search, const Endpoint *endpoint);

/* Frees the nodes' endpoints. `found` is the one that has answered, or NULL. */
void node_search_end(NodeSearch *search, const Endpoint *found);

/* Forgets the nodes that did not answer, once the client has arrived where it was going. */
void node_search_settle(NodeSearch *search);
