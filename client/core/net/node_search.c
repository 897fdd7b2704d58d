#include "client/core/net/node_search.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A named node has this long before the others are asked again, since it may just have stopped.
     * The time doubles whenever that happens, since the way there may be slow. */
    TARGET_ALONE_MS = 500,
    MAX_DOUBLINGS = 3,
    SLOW_TURN_MS = 1000, /* while a name is being looked up, or the client still has a link */
};

/* This is the back-off for nodes that keep sending a client on, or keep turning it away. */
static const Rate search_rate = {.per_second = 2, .burst = 5};

/* ---- Reading a node's address and URL ---- */

/* A node that advertises a loopback address is on the computer that the user has named. */
static void replace_loopback(const NodeSearch *search, ServerUrl *url) {
    if (url_is_loopback(url) && !url_is_loopback(&search->home->url))
        url_copy_host(url, &search->home->url);
}

static bool read_address(const NodeSearch *search, const char *text, ServerUrl *url) {
    if (search->is_browser || strchr(text, '/') || !url_parse(text, url, &(Error){0})) return false;
    replace_loopback(search, url);
    return true;
}

/* Only a browser speaks TLS, and it lets an https page open nothing else. */
static bool read_url(const NodeSearch *search, const char *text, ServerUrl *url) {
    AddressScheme scheme = typed_address_read(text).scheme;
    bool is_usable = scheme == SCHEME_HTTPS ? search->is_browser
                                            : scheme == SCHEME_HTTP && !search->home->url.is_https;
    if (!is_usable || !url_parse_page(text, "", url, &(Error){0})) return false;
    replace_loopback(search, url);
    return true;
}

/* Returns how many ways to the node there are, and puts the preferred one first. */
static size_t read_node(const NodeSearch *search, const Message *node, ServerUrl ways[2]) {
    if (search->home->url.is_http && read_url(search, node->node.url, &ways[0])) return 1;
    size_t count = read_address(search, node->node.address, &ways[0]);
    if (!read_url(search, node->node.url, &ways[count])) return count;
    /* An address falls back to the WebSocket on its own port anyway. */
    bool is_same = count == 1 && ways[0].port == ways[1].port && !ways[1].path.text[0] &&
                   strcmp(ways[0].host, ways[1].host) == 0;
    return is_same ? 1 : count + 1;
}

/* ---- What the server has said ---- */

void node_search_set_nodes(NodeSearch *search, Bytes rows, bool is_cut_off) {
    buffer_clear(&search->nodes);
    size_t count = 0;
    for (Message node; count < MAX_LISTED_NODES && rows.size > 0 && message_read(&rows, &node);)
        count += node.type == MSG_NODE && message_write(&search->nodes, &node);
    search->is_in_fleet = count > 0;
    search->is_only_node = count == 1;
    search->is_cut_off = is_cut_off && count > 1;
}

static void set_target(NodeSearch *search, const Message *node) {
    buffer_clear(&search->target);
    search->prefers_home = false;
    if (node) message_write(&search->target, node);
}

bool node_search_redirect(NodeSearch *search, const char *address, const char *url, Error *err) {
    Message node = {MSG_NODE, .node = {address, url}};
    ServerUrl ways[2];
    search->is_in_fleet = true;
    set_target(search, address[0] ? &node : NULL);
    if (!address[0] || read_node(search, &node, ways) > 0) return true;
    if (search->is_browser)
        return error_set(err, REASON_NO_SERVER,
                         "The server sent you on to its node %s, which this page cannot reach. Ask "
                         "the host to check that node's settings web and public_url.",
                         address);
    return error_set(err, REASON_NO_SERVER,
                     "The server sent you on to \"%s\", which is not an address. Ask the host to "
                     "check the setting advertise.",
                     address);
}

void node_search_return(NodeSearch *search, bool is_at_home) {
    Bytes nodes = buffer_bytes(&search->nodes);
    Message own;
    set_target(search, !is_at_home && nodes.size > 0 && message_read(&nodes, &own) ? &own : NULL);
    search->prefers_home = is_at_home;
}

/* ---- Searching ---- */

static void add_endpoint(NodeSearch *search, const ServerUrl *url) {
    for (size_t i = 0; i < search->count; i++)
        if (strcmp(search->order[i]->url.text, url->text) == 0) return;
    bool is_home = strcmp(search->home->url.text, url->text) == 0;
    Endpoint *endpoint = is_home ? search->home : calloc(1, sizeof *endpoint);
    if (!endpoint) return;
    if (is_home)
        endpoint->addresses.tried_ms = 0; /* It is due at its first turn, as the others are. */
    else
        endpoint->url = *url;
    search->order[search->count++] = endpoint;
}

static void add_way(NodeSearch *search, const Message *node, size_t way) {
    ServerUrl ways[2];
    if (way < read_node(search, node, ways)) add_endpoint(search, &ways[way]);
}

/* The node that sent the list comes last, since it is the one that has gone. */
static size_t shuffle_nodes(const NodeSearch *search, Message nodes[MAX_LISTED_NODES]) {
    Bytes rows = buffer_bytes(&search->nodes);
    Message own;
    if (rows.size == 0 || !message_read(&rows, &own)) return 0;
    size_t count = 0;
    for (; rows.size > 0 && message_read(&rows, &nodes[count]); count++) {
        size_t other = os_random() % (count + 1);
        Message swapped = nodes[other];
        nodes[other] = nodes[count];
        nodes[count] = swapped;
    }
    nodes[count] = own;
    return count + 1;
}

static void begin(NodeSearch *search, uint64_t now_ms) {
    Bytes frame = buffer_bytes(&search->target);
    Message target, nodes[MAX_LISTED_NODES];
    if (frame.size > 0 && message_read(&frame, &target))
        for (size_t way = 0; way < 2; way++) add_way(search, &target, way);
    search->target_count = search->count;
    if (search->prefers_home) add_endpoint(search, &search->home->url);
    set_target(search, NULL);
    size_t count = shuffle_nodes(search, nodes);
    for (size_t way = 0; way < 2; way++) {
        for (size_t i = 0; i < count; i++) add_way(search, &nodes[i], way);
        add_endpoint(search, &search->home->url);
    }
    search->started_ms = search->turn_ms = now_ms;
    if (search->target_count > 0)
        error_set(&search->problem, REASON_NO_SERVER,
                  "The server sent you on to its node %s, which does not answer. Ask the host to "
                  "check that node's setting %s.",
                  search->order[0]->url.text,
                  search->order[0]->url.is_http ? "public_url" : "advertise");
}

Endpoint *node_search_next(NodeSearch *search, uint64_t now_ms, bool has_link) {
    if (search->count == 0) {
        if (!token_bucket_take(&search->searches, search_rate, 1, now_ms)) return NULL;
        begin(search, now_ms);
    }
    const ServerAddresses *last = &search->order[search->turn]->addresses;
    bool is_looking_up = last->lookup && last->known.count == 0;
    if (now_ms - search->turn_ms >= (is_looking_up || has_link ? SLOW_TURN_MS : NEXT_ADDRESS_MS)) {
        uint64_t alone_ms = (uint64_t)TARGET_ALONE_MS << search->unanswered_targets;
        bool is_alone = search->target_count > 0 && now_ms - search->started_ms < alone_ms;
        search->turn = (search->turn + 1) % (is_alone ? search->target_count : search->count);
        search->turn_ms = now_ms;
    }
    Endpoint *endpoint = search->order[search->turn];
    ServerAddresses *addresses = &endpoint->addresses;
    /* A name that was not found is looked up again in each of its turns. */
    if (addresses->known.count == 0 && !addresses->lookup && search->turn_ms == now_ms)
        server_addresses_init(addresses, &endpoint->url);
    server_addresses_update(addresses);
    return addresses->known.count > 0 ? endpoint : NULL;
}

bool node_search_is_target(const NodeSearch *search, const Endpoint *endpoint) {
    for (size_t i = 0; i < search->target_count; i++)
        if (search->order[i] == endpoint) return true;
    return false;
}

void node_search_end(NodeSearch *search, const Endpoint *found) {
    if (node_search_is_target(search, found))
        node_search_settle(search);
    else if (search->target_count > 0 && search->unanswered_targets < MAX_DOUBLINGS)
        search->unanswered_targets++;
    for (size_t i = 0; i < search->count; i++) {
        if (search->order[i] == search->home) continue;
        server_addresses_free(&search->order[i]->addresses);
        free(search->order[i]);
    }
    search->count = search->target_count = search->turn = 0;
}

void node_search_settle(NodeSearch *search) {
    search->problem = (Error){0};
    search->unanswered_targets = 0;
}

void node_search_free(NodeSearch *search) {
    node_search_end(search, NULL);
    buffer_free(&search->nodes);
    buffer_free(&search->target);
}
