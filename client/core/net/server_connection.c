#include "client/core/net/server_connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PING_AFTER_MS = 500,
    PING_EVERY_MS = 100,
    UNANSWERED_MS = 1000, /* with PING_AFTER_MS, a link counts as silent after 1.5 s */
    MAX_COUNTED_STALL_MS = 1000,
    FIRST_LOOKUP_MS = 15000, /* the system waits 5 s for a name server before it asks the next */
    FIRST_ANSWER_MS = 4000,
    FIRST_HANDSHAKE_MS = 15000,
    MIN_ANSWER_TIMEOUT_MS = 5000, /* a healthy server can take this long to answer */
    MIN_FLEET_TIMEOUT_MS = 15000, /* a join may wait for a lease to end, and then for its room */
    /* How long UDP has to answer before a WebSocket is tried too. */
    FIRST_FALLBACK_MS = 500,
    LATER_FALLBACK_MS = 50,      /* the link has been silent for 1.5 s by then */
    UDP_LAST_CHANCE_MS = 200,    /* after a WebSocket has opened */
    UDP_TRUSTED_MS = 1500,       /* after it has answered, there is no fallback for this long */
    STALLED_WEBSOCKET_MS = 5000, /* until then it is not replaced, as TCP sends again by itself */
};

/* ---- One attempt ---- */

/* Only a link can lead to a proxy, which needs the name. A server refuses a name that it does not
 * know, so otherwise the request has the IP address, and works wherever UDP would. */
static Transport *connect_by_websocket(const ServerConnection *connection, const Endpoint *endpoint,
                                       NetAddress server) {
    const ServerUrl *url = &endpoint->url;
    if (connection->def.connect_to_node && endpoint != &connection->home)
        return connection->def.connect_to_node(url);
    char host[sizeof url->host + sizeof "[]:65535"], path[sizeof url->path + sizeof "/ws"];
    snprintf(host, sizeof host, url->is_ipv6 ? "[%s]:%u" : "%s:%u", url->host, url->port);
    snprintf(path, sizeof path, "%s/ws", url->path.text);
    return websocket_connect(server, url->is_http ? host : address_with_port(server).text, path);
}

/* Returns NULL if no socket can be opened. */
static ConnectAttempt *attempt_create(const ServerConnection *connection, TransportKind kind,
                                      Endpoint *endpoint, NetAddress server) {
    ConnectAttempt *attempt = malloc(sizeof *attempt);
    if (!attempt) return NULL;
    Transport *transport = kind == TRANSPORT_UDP
                               ? udp_connect(server)
                               : connect_by_websocket(connection, endpoint, server);
    *attempt = (ConnectAttempt){transport, &connection->keys, server, endpoint,
                                .last_event_ms = os_now_ms()};
    if (transport) return attempt;
    free(attempt);
    return NULL;
}

static void attempt_destroy(ConnectAttempt **slot) {
    ConnectAttempt *attempt = *slot;
    if (!attempt) return;
    if (attempt->link.peer) attempt->transport->close(attempt->link.peer, DISCONNECT_NORMAL);
    secure_link_free(&attempt->link);
    attempt->transport->destroy(attempt->transport);
    free(attempt);
    *slot = NULL;
}

static void on_connect(void *context, Peer *peer) {
    ConnectAttempt *attempt = peer->owner = context;
    attempt->last_event_ms = attempt->connected_ms = os_now_ms();
    peer->has_large_reorder_buffer = true;
    secure_link_init(&attempt->link, SIDE_CLIENT, attempt->keys, peer, 0);
    attempt->link.incoming.max_bulk_bytes = MAX_QUEUED_BYTES;
}

static void on_packet(void *context, Peer *peer, Channel channel, Bytes packet) {
    ConnectAttempt *attempt = context;
    attempt->last_event_ms = os_now_ms();
    if (attempt->ended || !secure_link_receive(&attempt->link, channel, packet)) return;
    attempt->has_received = true;
    attempt->transport->mark_active(peer);
}

static void on_disconnect(void *context, Peer *peer, DisconnectReason reason) {
    (void)peer;
    ConnectAttempt *attempt = context;
    attempt->ended = true;
    attempt->server_was_busy = reason == DISCONNECT_TOO_MANY_HANDSHAKES;
}

static void attempt_receive(ConnectAttempt *attempt) {
    TransportListener listener = {attempt, on_connect, on_packet, .on_disconnect = on_disconnect};
    attempt->transport->poll(attempt->transport, &listener);
}

static void attempt_flush(ConnectAttempt *attempt) {
    if (!attempt->ended) secure_link_flush(&attempt->link);
    attempt->transport->flush(attempt->transport);
}

static bool attempt_has_failed(const ConnectAttempt *attempt) {
    return attempt->ended || attempt->link.phase == LINK_FAILED;
}

/* ---- Choosing the transport ---- */

static bool can_use_udp(const Endpoint *endpoint, NetAddress address) {
    return !endpoint->url.is_http && !address.is_ipv6;
}

static bool is_fallback(const ConnectAttempt *attempt) {
    return attempt->transport->kind == TRANSPORT_WEBSOCKET &&
           can_use_udp(attempt->endpoint, attempt->address);
}

/* Takes a free slot, or else replaces the attempt that has made no progress for the longest. */
static ConnectAttempt *start_attempt(ServerConnection *connection, TransportKind kind,
                                     Endpoint *endpoint, NetAddress address) {
    ConnectAttempt **first = connection->attempts + (size_t)kind * ATTEMPTS_PER_TRANSPORT;
    ConnectAttempt **slot = first;
    for (ConnectAttempt **other = first + 1; *slot && other < first + ATTEMPTS_PER_TRANSPORT;
         other++)
        if (!*other || (*other)->last_event_ms < (*slot)->last_event_ms) slot = other;
    attempt_destroy(slot);
    return *slot = attempt_create(connection, kind, endpoint, address);
}

/* Each address has at most one WebSocket at a time. */
static void try_websocket(ServerConnection *connection, Endpoint *endpoint, NetAddress address) {
    for (size_t i = ATTEMPTS_PER_TRANSPORT; i < MAX_CONNECT_ATTEMPTS; i++) {
        const ConnectAttempt *attempt = connection->attempts[i];
        if (!attempt || attempt->endpoint != endpoint ||
            !address_same_host(attempt->address, address))
            continue;
        if (os_now_ms() - attempt->last_event_ms < STALLED_WEBSOCKET_MS) return;
        attempt_destroy(&connection->attempts[i]);
    }
    start_attempt(connection, TRANSPORT_WEBSOCKET, endpoint, address);
}

static void try_due_address(ServerConnection *connection, uint64_t now) {
    Endpoint *endpoint =
        connection->fleet.is_in_fleet
            ? node_search_next(&connection->fleet, now, !server_connection_is_silent(connection))
            : &connection->home;
    NetAddress address;
    if (!endpoint ||
        !server_addresses_take_due(&endpoint->addresses, now, connection->ever_open, &address))
        return;
    ConnectAttempt *by_udp = can_use_udp(endpoint, address)
                                 ? start_attempt(connection, TRANSPORT_UDP, endpoint, address)
                                 : NULL;
    if (by_udp)
        by_udp->may_fall_back = true;
    else
        try_websocket(connection, endpoint, address);
}

static bool udp_has_answered(const ServerConnection *connection, uint64_t now) {
    return connection->udp_answered_ms && now - connection->udp_answered_ms < UDP_TRUSTED_MS;
}

static void fall_back_if_due(ServerConnection *connection, uint64_t now) {
    uint64_t wait_ms =
        connection->ever_open && !connection->expects_udp ? LATER_FALLBACK_MS : FIRST_FALLBACK_MS;
    for (size_t i = 0; i < ATTEMPTS_PER_TRANSPORT && !udp_has_answered(connection, now); i++) {
        ConnectAttempt *attempt = connection->attempts[i];
        if (!attempt || !attempt->may_fall_back || now < attempt->last_event_ms + wait_ms) continue;
        attempt->may_fall_back = false;
        try_websocket(connection, attempt->endpoint, attempt->address);
    }
}

/* UDP may have gone unanswered only because the server was not up yet. So once a WebSocket has
 * opened, UDP is tried again, and the WebSocket waits for it. Returns whether it must wait. */
static bool yields_to_udp(ServerConnection *connection, const ConnectAttempt *attempt,
                          bool is_newly_connected, uint64_t now) {
    if (attempt->transport->kind == TRANSPORT_UDP || !attempt->link.peer) return false;
    if (!is_fallback(attempt)) return udp_has_answered(connection, now);
    uint64_t ready_ms = attempt->connected_ms + UDP_LAST_CHANCE_MS;
    if (is_newly_connected)
        start_attempt(connection, TRANSPORT_UDP, attempt->endpoint, attempt->address);
    return now < ready_ms || udp_has_answered(connection, now);
}

/* ---- The connection ---- */

bool server_connection_open(ServerConnection *connection, const ServerConnectionDef *def,
                            Error *err) {
    *connection = (ServerConnection){.def = *def, .started_ms = os_now_ms()};
    connection->polled_ms = connection->started_ms;
    connection->keys = key_pair_generate();
    if (def->should_pin && !def->trusted.text[0]) {
        if (!profile_read_pin(def->profile, def->address.pin_name, def->address.port,
                              &connection->def.trusted, err))
            return false;
        connection->pinned = connection->def.trusted.text[0];
    }
    connection->home.url = def->address;
    connection->fleet = (NodeSearch){&connection->home, .is_browser = def->connect_to_node != NULL};
    ServerUrl url = def->address;
    if (def->resolved.port)
        snprintf(url.host, sizeof url.host, "%s", address_host(def->resolved).text);
    return server_addresses_init(&connection->home.addresses, &url) || error_out_of_memory(err);
}

static void destroy_attempts(ServerConnection *connection) {
    for (size_t i = 0; i < MAX_CONNECT_ATTEMPTS; i++) attempt_destroy(&connection->attempts[i]);
}

/* Call this while there is a link. */
static void end_search(ServerConnection *connection) {
    ConnectAttempt *current = connection->current;
    destroy_attempts(connection);
    node_search_end(&connection->fleet, current->endpoint);
    connection->home.addresses.rejected.count = 0;
    if (current->endpoint == &connection->home)
        server_addresses_accept(&connection->home.addresses, current->address);
    else
        current->endpoint = NULL;
}

bool server_connection_close_step(ServerConnection *connection) {
    destroy_attempts(connection);
    ConnectAttempt *current = connection->current;
    if (server_connection_is_silent(connection) || current->ended) return true;
    if (!connection->is_closing) secure_link_disconnect(&current->link);
    connection->is_closing = true;
    attempt_receive(current);
    attempt_flush(current);
    return current->ended;
}

void server_connection_close(ServerConnection *connection) {
    uint64_t start = os_now_ms();
    while (!server_connection_close_step(connection) && os_now_ms() - start < CLOSE_TIMEOUT_MS)
        server_connection_wait(connection, false, DEFAULT_POLL_MS);
    server_connection_close_now(connection);
}

void server_connection_close_now(ServerConnection *connection) {
    destroy_attempts(connection);
    attempt_destroy(&connection->current);
    node_search_free(&connection->fleet);
    server_addresses_free(&connection->home.addresses);
}

void server_connection_reopen(ServerConnection *connection) {
    ConnectAttempt *current = connection->current;
    if (current && !current->ended) secure_link_disconnect(&current->link);
    connection->home.addresses.tried_ms = 0; /* The next attempt is due at once. */
    if (current) node_search_return(&connection->fleet, server_connection_is_at_home(connection));
}

void server_connection_on_goodbye(ServerConnection *connection) {
    if (connection->current) connection->current->ended = true;
}

bool server_connection_redirect(ServerConnection *connection, const char *address, const char *url,
                                Error *err) {
    end_search(connection);
    connection->current->ended = true;
    connection->expects_udp = connection->current->transport->kind == TRANSPORT_UDP;
    return node_search_redirect(&connection->fleet, address, url, err);
}

bool server_connection_is_at_home(const ServerConnection *connection) {
    return connection->current && connection->current->endpoint == &connection->home;
}

SecureLink *server_connection_link(const ServerConnection *connection) {
    return connection->current ? &connection->current->link : NULL;
}

PeerStats server_connection_stats(const ServerConnection *connection) {
    return connection->current->transport->stats(connection->current->link.peer);
}

bool server_connection_is_silent(const ServerConnection *connection) {
    /* This measures up to the last ping sent, so that a stall of the client does not count. */
    return !connection->current ||
           (connection->unanswered_since_ms &&
            connection->pinged_ms - connection->unanswered_since_ms >= UNANSWERED_MS);
}

static bool find_addresses(ServerConnection *connection, uint64_t now, Error *err) {
    ServerAddresses *addresses = &connection->home.addresses;
    bool had_any = addresses->known.count > 0;
    server_addresses_update(addresses);
    if (addresses->known.count > 0) {
        /* The time that the name server took does not count against the server. */
        if (!had_any) connection->started_ms = now;
        return true;
    }
    return (addresses->lookup && now - connection->started_ms < FIRST_LOOKUP_MS) ||
           error_set(err, REASON_BAD_ADDRESS,
                     "No address was found for \"%s\". Check the spelling, and your network.",
                     connection->def.address.host);
}

/* This is never `key_changed`, since the window would then offer to pin the other key. */
static bool is_trusted_node(ServerConnection *connection, const ConnectAttempt *attempt) {
    Fingerprint offered = key_fingerprint(&attempt->link.remote_key);
    if (strcmp(connection->def.trusted.text, offered.text) == 0) return true;
    if (node_search_is_target(&connection->fleet, attempt->endpoint))
        error_set(&connection->fleet.problem, REASON_NO_SERVER,
                  "The server sent you on to %s, but another server with another key answers "
                  "there. Ask the host to check the settings advertise and public_url.",
                  attempt->endpoint->url.text);
    return false;
}

static bool is_trusted(ServerConnection *connection, const ConnectAttempt *attempt) {
    if (attempt->endpoint != &connection->home) return is_trusted_node(connection, attempt);
    ServerConnectionDef *def = &connection->def;
    connection->offered = key_fingerprint(&attempt->link.remote_key);
    if (def->trusted.text[0] && strcmp(def->trusted.text, connection->offered.text) != 0)
        return error_set(&connection->rejection, REASON_KEY_CHANGED,
                         "The key of %s has changed, so someone may be posing as it. Ask the host "
                         "whether the fingerprint is now %s.",
                         def->address.text, connection->offered.text);
    def->trusted = connection->offered;
    return true;
}

static bool pin_key(ServerConnection *connection, Error *err) {
    const ServerConnectionDef *def = &connection->def;
    if (def->should_pin && !connection->pinned)
        connection->pinned = profile_write_pin(def->profile, def->address.pin_name,
                                               def->address.port, &def->trusted, err);
    return connection->pinned || !def->should_pin;
}

static void explain_version(const SecureLink *link, Error *err) {
    bool server_is_newer = link->remote_oldest > PROTOCOL_NEWEST;
    error_set(err, REASON_VERSION, "The server speaks protocol version %u, and this Ferry %d. %s",
              server_is_newer ? link->remote_oldest : link->remote_newest,
              server_is_newer ? PROTOCOL_NEWEST : PROTOCOL_OLDEST,
              server_is_newer ? "Upgrade Ferry on this computer." : "Ask the host to upgrade.");
}

/* The wrong server at one address is no reason to give up, as the right one may be at another. */
static ConnectionEvent reject_attempt(ConnectAttempt **slot) {
    server_addresses_reject(&(*slot)->endpoint->addresses, (*slot)->address);
    attempt_destroy(slot);
    return CONNECTION_UNCHANGED;
}

static void explain_refusal(ServerConnection *connection, const ConnectAttempt *attempt) {
    const Refusal *refusal = attempt->transport->refusal;
    const char *server = attempt->endpoint->url.text;
    char status[32];
    snprintf(status, sizeof status, "HTTP status %u.", refusal->status);
    const char *cause = refusal->text[0] ? refusal->text : status;
    Error *err = &connection->refusal;
    if (is_fallback(attempt))
        error_set(err, REASON_NO_SERVER,
                  "No server answered at %s by UDP, and a WebSocket was refused there: %s", server,
                  cause);
    else
        error_set(err, REASON_NO_SERVER, "The server at %s refused the connection: %s", server,
                  cause);
}

/* A refusal is not final while UDP may still answer, or a proxy's server may be restarting. */
static ConnectionEvent end_attempt(ServerConnection *connection, ConnectAttempt **slot) {
    const Refusal *refusal = (*slot)->transport->refusal;
    bool is_only_way = !is_fallback(*slot);
    if (refusal && !refusal->status) connection->ever_corrupt |= is_only_way;
    if (refusal && refusal->status) {
        explain_refusal(connection, *slot);
        if (is_only_way && node_search_is_target(&connection->fleet, (*slot)->endpoint))
            connection->fleet.problem = connection->refusal;
        if (is_only_way && !connection->ever_open && refusal->status < 500) {
            connection->rejection = connection->refusal;
            return reject_attempt(slot);
        }
    }
    attempt_destroy(slot);
    return CONNECTION_UNCHANGED;
}

static ConnectionEvent update_attempt(ServerConnection *connection, ConnectAttempt **slot,
                                      uint64_t now, Error *err) {
    ConnectAttempt *attempt = *slot;
    SecureLink *link = &attempt->link;
    bool was_connected = link->peer != NULL;
    attempt_receive(attempt);
    if (link->peer && attempt->transport->kind == TRANSPORT_UDP) connection->udp_answered_ms = now;
    if (!attempt->ended && yields_to_udp(connection, attempt, !was_connected, now))
        return CONNECTION_UNCHANGED;
    if (link->failure == LINK_FAILURE_VERSION) {
        if (attempt->endpoint == &connection->home) explain_version(link, &connection->rejection);
        if (node_search_is_target(&connection->fleet, attempt->endpoint))
            explain_version(link, &connection->fleet.problem);
        return reject_attempt(slot);
    }
    connection->ever_answered |= link->peer != NULL;
    connection->server_was_busy |= attempt->server_was_busy;
    connection->ever_corrupt |= link->failure == LINK_FAILURE_CORRUPT;
    bool is_no_better =
        link->remote_features & FEATURE_CUT_OFF && !server_connection_is_silent(connection);
    if (attempt_has_failed(attempt) || is_no_better) return end_attempt(connection, slot);
    if (link->phase != LINK_UNTRUSTED) return CONNECTION_UNCHANGED;
    if (!is_trusted(connection, attempt)) return reject_attempt(slot);
    if (!pin_key(connection, err)) return CONNECTION_FAILED;
    const ServerConnectionDef *def = &connection->def;
    if (def->choose_keys && !def->choose_keys(def->context, link, &connection->keys, err))
        return CONNECTION_FAILED;
    secure_link_trust(link);
    attempt_destroy(&connection->current);
    connection->current = attempt;
    *slot = NULL;
    end_search(connection);
    connection->ever_open = true;
    connection->expects_udp = connection->fleet.is_cut_off = false;
    connection->received_ms = now;
    connection->unanswered_since_ms = connection->udp_answered_ms = 0;
    return CONNECTION_OPENED;
}

static bool has_timed_out(const ServerConnection *connection, uint64_t now) {
    if (connection->ever_open) return now - connection->received_ms >= connection->def.timeout_ms;
    bool is_progressing = connection->ever_answered && !connection->ever_corrupt &&
                          !connection->server_was_busy &&
                          connection->home.addresses.rejected.count == 0;
    /* The last address gets as long to answer as a single one would. */
    uint64_t last_begins_ms = (connection->home.addresses.known.count - 1) * NEXT_ADDRESS_MS;
    return now - connection->started_ms >=
           last_begins_ms + (is_progressing ? FIRST_HANDSHAKE_MS : FIRST_ANSWER_MS);
}

/* Returns false, with the reason, once it is time to give up. */
static bool check_server_timeout(const ServerConnection *connection, uint64_t now, Error *err) {
    const ServerUrl *address = &connection->def.address;
    const ServerAddresses *home = &connection->home.addresses;
    const NodeSearch *fleet = &connection->fleet;
    if (!has_timed_out(connection, now) &&
        (fleet->is_in_fleet || !server_addresses_all_rejected(home)))
        return true;
    if (home->rejected.count > 0 || fleet->problem.reason[0]) {
        *err = fleet->problem.reason[0] ? fleet->problem : connection->rejection;
        return false;
    }
    if (connection->ever_open)
        return error_set(err, REASON_NO_SERVER,
                         "The server at %s has stopped answering. Join again once it is back.",
                         address->text);
    if (connection->server_was_busy)
        return error_set(
            err, REASON_TOO_MANY_HANDSHAKES,
            "Too many are connecting to the server at %s just now. Try again in a moment.",
            address->text);
    if (connection->ever_corrupt)
        return error_set(
            err, REASON_NO_SERVER,
            "What answers at %s is not a Ferry server. Check the address and the port.",
            address->text);
    if (connection->refusal.message[0]) {
        *err = connection->refusal;
        return false;
    }
    return error_set(
        err, REASON_NO_SERVER,
        "No server answered at %s. Check the address. Ask the host whether Ferry is running, and "
        "whether %s port %u is open.",
        address->text, address->is_http || address->is_ipv6 ? "TCP" : "TCP or UDP", address->port);
}

static void receive_on_current(ServerConnection *connection, uint64_t now) {
    /* A link that has ended is dropped one pass later, after its last messages have been read. */
    if (connection->current && attempt_has_failed(connection->current))
        attempt_destroy(&connection->current);
    if (!connection->current) return;
    attempt_receive(connection->current);
    if (!connection->current->has_received) return;
    connection->current->has_received = false;
    connection->received_ms = now;
    connection->unanswered_since_ms = 0;
}

ConnectionEvent server_connection_receive(ServerConnection *connection, Error *err) {
    uint64_t now = os_now_ms();
    /* A stall of the client, such as reading a large scene, counts as one attempt at most. */
    if (now - connection->polled_ms > MAX_COUNTED_STALL_MS)
        connection->started_ms += now - connection->polled_ms - MAX_COUNTED_STALL_MS;
    connection->polled_ms = now;
    if (!find_addresses(connection, now, err)) return CONNECTION_FAILED;
    if (connection->home.addresses.known.count == 0) return CONNECTION_UNCHANGED;
    receive_on_current(connection, now);
    bool is_silent = server_connection_is_silent(connection);
    if (!is_silent && !connection->fleet.is_cut_off) {
        end_search(connection);
        return CONNECTION_UNCHANGED;
    }
    if (connection->current)
        connection->expects_udp =
            !is_silent && connection->current->transport->kind == TRANSPORT_UDP;
    for (size_t i = 0; i < MAX_CONNECT_ATTEMPTS; i++) {
        if (!connection->attempts[i]) continue;
        ConnectionEvent event = update_attempt(connection, &connection->attempts[i], now, err);
        if (event != CONNECTION_UNCHANGED) return event;
    }
    if (is_silent && !check_server_timeout(connection, now, err)) return CONNECTION_FAILED;
    try_due_address(connection, now);
    fall_back_if_due(connection, now);
    return CONNECTION_UNCHANGED;
}

void server_connection_flush(ServerConnection *connection) {
    uint64_t now = os_now_ms();
    if (connection->current && now - connection->received_ms >= PING_AFTER_MS &&
        now - connection->pinged_ms >= PING_EVERY_MS) {
        secure_link_send(server_connection_link(connection), &(Message){MSG_PING, .ping = {0}});
        connection->pinged_ms = now;
        if (!connection->unanswered_since_ms) connection->unanswered_since_ms = now;
    }
    if (connection->current) attempt_flush(connection->current);
    for (size_t i = 0; i < MAX_CONNECT_ATTEMPTS; i++)
        if (connection->attempts[i]) attempt_flush(connection->attempts[i]);
}

bool server_connection_wait(const ServerConnection *connection, bool with_input, int timeout_ms) {
    int sockets[MAX_CONNECT_ATTEMPTS + 1];
    size_t count = 0;
    if (connection->current) sockets[count++] = connection->current->transport->socket;
    for (size_t i = 0; i < MAX_CONNECT_ATTEMPTS; i++)
        if (connection->attempts[i]) sockets[count++] = connection->attempts[i]->transport->socket;
    return os_poll(sockets, count, with_input, timeout_ms);
}

static uint32_t answer_timeout_ms(const ServerConnection *connection) {
    uint32_t least_ms =
        connection->fleet.is_in_fleet ? MIN_FLEET_TIMEOUT_MS : MIN_ANSWER_TIMEOUT_MS;
    return connection->def.timeout_ms > least_ms ? connection->def.timeout_ms : least_ms;
}

bool timeout_check(Timeout *timeout, const ServerConnection *connection, const char *awaited,
                   Error *err) {
    if (server_connection_is_silent(connection)) return true;
    uint64_t now = os_now_ms();
    if (!timeout->started_ms) timeout->started_ms = now;
    uint32_t limit_ms = answer_timeout_ms(connection);
    return now - timeout->started_ms < limit_ms ||
           error_set(err, REASON_NO_SERVER,
                     "The server at %s is there, but has not %s in %u seconds. Tell its host.",
                     connection->def.address.text, awaited, limit_ms / 1000);
}
