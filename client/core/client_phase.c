#include "client/core/client_phase.h"

#include "client/core/client_class.h"
#include "client/core/client_commands.h"
#include "client/core/client_join.h"
#include "client/core/client_send.h"
#include "common/base/utf8.h"

#include <string.h>
#include <time.h>

enum {
    /* How long a change of nodes may take before the program is told that it is reconnecting. */
    QUIET_CHANGE_MS = 1000,
    QUIET_ARRIVAL_MS = 15000,
    /* A client gives up after this many redirects in a row, once they have also taken too long. */
    MAX_REDIRECTS = 3,
    MAX_REFUSING_NODES = 2, /* after which the next refusal is final */
    MAX_REDIRECTED_ARRIVAL_MS = 10000,
};

void client_end_with_error(Client *client, const Error *err) {
    client->phase = CLIENT_ENDED;
    client->error = *err;
    client_report_answers(client);
    client->in_room = client->is_logged_in = false;
    client_emit(client, (Event){EVENT_ENDED, .error = &client->error});
}

static void begin_reconnecting(Client *client, const Error *err) {
    if (client->phase != CLIENT_RECONNECTING)
        client->link_lost_ms = os_now_ms();
    else if (strcmp(client->error.reason, err->reason) == 0)
        return;
    client->phase = CLIENT_RECONNECTING;
    client->error = *err;
    client_emit(client, (Event){EVENT_RECONNECTING, .error = &client->error});
}

/* After a login, sends the join and every command and query that has not been answered. */
static void resend_requests(Client *client) {
    send_queue_reset(&client->send_queue);
    /* Any other program will get an event, and ask for the list again. */
    client->awaits_room_list &= client->phase == CLIENT_ONLINE;
    /* A `leave` may have been lost with the previous link. */
    if (client->join.size == 0) client_send_empty_message(client, MSG_LEAVE);
    client_send_join(client);
    if (!client->holds_commands) client_resend_commands(client);
    if (client->awaits_room_list) client_send_empty_message(client, MSG_LIST);
    /* By now, another room may have the name of the one that was to be closed. */
    if (!client->was_redirected || client->phase != CLIENT_ONLINE)
        buffer_free(&client->leaderboards.queries[QUERY_CLOSING].frame);
    client->was_redirected = false;
    for (QueryType type = 0; type < QUERY_TYPE_COUNT; type++)
        client_send_frames(client, &client->leaderboards.queries[type].frame);
}

static bool shows_room_list(const Client *client) {
    return client->join.size == 0 && client->room_list.scenes.count > 0;
}

/* When a silent link comes back, a pong can overtake the reliable messages that were held up, and
 * those can take seconds to be resent. A barrier is a query whose reply must arrive after all of
 * them. It names no valid scene, so the server declines it without using the disk. Unlike `list`,
 * a query gets its reply even when it is over the rate limit. */
static void send_barrier(Client *client) {
    if (shows_room_list(client)) client_send_empty_message(client, MSG_LIST);
    client->needs_barrier = false;
    client->barrier_token = ++client->leaderboards.last_token;
    Message barrier = {MSG_ASK_LEADERBOARD, .ask_leaderboard = {.token = client->barrier_token,
                                                                .scene = bytes_of_text("?")}};
    message_write(&client->send_queue.frames, &barrier);
}

static bool awaits_room_or_class(const Client *client) {
    return client->awaits_room || client->class_link.awaits_status;
}

void client_finish_reconnecting(Client *client) {
    bool is_stale = awaits_room_or_class(client) || client->needs_barrier || client->barrier_token;
    if (client->phase != CLIENT_RECONNECTING || is_stale) return;
    client->catch_up_timeout = (Timeout){0};
    client->phase = CLIENT_ONLINE;
    client_emit(client, (Event){.type = EVENT_RECONNECTED});
}

/* Whether the client has asked for a room or a class, and has nothing of it to show yet. */
static bool is_arriving(const Client *client) {
    return !client->in_room && !client->class_state.has_status &&
           (client->join.size > 0 || client_is_in_class(client));
}

static void update_node_change(Client *client, bool is_up) {
    if (is_up && !awaits_room_or_class(client)) {
        client->node_change = (NodeChange){0};
        node_search_settle(&client->connection.fleet);
        return;
    }
    uint64_t quiet_ms = is_arriving(client) ? QUIET_ARRIVAL_MS : QUIET_CHANGE_MS;
    if (client->phase != CLIENT_ONLINE || os_now_ms() - client->node_change.started_ms < quiet_ms)
        return;
    Error err;
    error_set(&err, REASON_NO_SERVER, "The server is not answering.");
    begin_reconnecting(client, &err);
}

void client_update_phase(Client *client, const SecureLink *link) {
    Error err;
    bool is_up = client->is_logged_in && !server_connection_is_silent(&client->connection);
    client->needs_barrier |= !is_up;
    if (client->node_change.started_ms) update_node_change(client, is_up);
    if (client->phase != CLIENT_ENDED && link && link->failure == LINK_FAILURE_MALFORMED) {
        error_set(&err, REASON_MALFORMED, "The server sent a message that breaks the protocol.");
        client_end_with_error(client, &err);
    } else if (client->phase == CLIENT_ONLINE && !is_up && !client->node_change.started_ms) {
        error_set(&err, REASON_NO_SERVER, "The server is not answering.");
        begin_reconnecting(client, &err);
    } else if (client->phase == CLIENT_RECONNECTING && is_up) {
        client->link_lost_ms = os_now_ms();
        if (client->needs_barrier) send_barrier(client);
        client_finish_reconnecting(client);
        if (client->phase == CLIENT_RECONNECTING &&
            !timeout_check(&client->catch_up_timeout, &client->connection, "let you in", &err))
            client_end_with_error(client, &err);
    } else if (client->phase == CLIENT_RECONNECTING &&
               os_now_ms() - client->link_lost_ms > client->connection.def.timeout_ms) {
        /* The connection's own timeout never expires while a server keeps answering "full". */
        const Error *problem = &client->connection.fleet.problem;
        client_end_with_error(client, problem->reason[0] ? problem : &client->error);
    }
}

/* Invitations keep naming the node that the user gave. Another node's link is better only than a
 * loopback address. */
static void read_server_info(Client *client, const Message *welcome) {
    ServerInfo *info = &client->server_info;
    bool is_first = client->tick_rate == 0,
         is_at_home = server_connection_is_at_home(&client->connection);
    if (is_at_home || is_first) info->has_web = welcome->welcome.web;
    if (is_at_home || (is_first && url_is_loopback(&client->connection.def.address)))
        text_copy(info->link, sizeof info->link, welcome->welcome.link);
    info->host_makes_rooms = welcome->welcome.host_makes_rooms;
    info->is_host = welcome->welcome.host;
    info->has_markers = welcome->welcome.markers;
    info->has_classes = welcome->welcome.classes;
    info->clock_lead_s = welcome->welcome.clock ? (int64_t)welcome->welcome.clock - time(NULL) : 0;
    client->tick_rate = welcome->welcome.tick_rate;
}

void client_on_welcome(Client *client, const Message *welcome) {
    read_server_info(client, welcome);
    if (!client->has_nodes) node_search_set_nodes(&client->connection.fleet, (Bytes){0}, false);
    /* What came with an earlier link's answer is in the room that is about to be replaced. */
    client_report_answers(client);
    /* A server that has forgotten this client cannot say whether those commands were applied.
     * In a fleet, only the room can say whether it has. */
    if (!client->has_nodes && !welcome->welcome.resumed)
        client_fail_pending_commands(client, REASON_INTERRUPTED,
                                     "The connection was lost, and that may not have been done.");
    client->holds_commands = client->has_nodes && client->join.size > 0;
    client->is_logged_in = true;
    /* A new link has no old messages on it, but the room or the room list must be fetched again. */
    client->awaits_room = client->join.size > 0;
    client->needs_barrier = shows_room_list(client);
    client->barrier_token = 0;
    resend_requests(client);
    Error err;
    if (!client_class_on_welcome(client, &err)) client_end_with_error(client, &err);
    if (client->phase != CLIENT_CONNECTING) return;
    client->phase = CLIENT_ONLINE;
    const char *held_room = welcome->welcome.held_room;
    client_emit(client,
                (Event){EVENT_ONLINE, .name = held_room[0] ? held_room : client->held_room});
}

void client_on_nodes(Client *client, const Message *nodes) {
    client->has_nodes = true;
    node_search_set_nodes(&client->connection.fleet, nodes->nodes.rows, nodes->nodes.cut_off);
}

/* Someone who is already playing waits as long as for any other outage. */
static bool count_redirect(Client *client, Error *err) {
    NodeChange *change = &client->node_change;
    const ServerConnection *connection = &client->connection;
    uint64_t now = os_now_ms(), limit_ms = connection->def.timeout_ms;
    if (!client->in_room && !client->class_state.has_status && limit_ms > MAX_REDIRECTED_ARRIVAL_MS)
        limit_ms = MAX_REDIRECTED_ARRIVAL_MS;
    if (!change->started_ms) change->started_ms = now;
    bool has_problem = connection->fleet.problem.reason[0];
    if (has_problem && client->phase == CLIENT_RECONNECTING)
        client->error = connection->fleet.problem;
    if (++change->redirects <= MAX_REDIRECTS || now - change->started_ms < limit_ms) return true;
    if (has_problem)
        *err = connection->fleet.problem;
    else
        error_set(
            err, REASON_NO_SERVER,
            "The nodes of %s have sent you on %u times, and none has let you in. Ask the host "
            "to check that each node has its own advertise and public_url.",
            connection->def.address.text, change->redirects);
    return false;
}

static void change_node(Client *client, const char *address, const char *url) {
    Error err;
    client->is_logged_in = false;
    client->is_link_closing = true;
    if (!server_connection_redirect(&client->connection, address, url, &err) ||
        !count_redirect(client, &err))
        client_end_with_error(client, &err);
}

bool client_try_other_nodes(Client *client, const Error *refusal) {
    NodeSearch *fleet = &client->connection.fleet;
    if (!fleet->is_in_fleet) return false;
    bool is_storage = error_is(refusal, REASON_STORAGE);
    bool is_returning = is_storage && (client->in_room || client->class_state.has_status);
    bool is_about_node = client->has_nodes && (error_is(refusal, REASON_SERVER_FULL) ||
                                               (is_storage && fleet->is_cut_off));
    if (!is_returning && !(is_about_node && client->node_change.refusals++ < MAX_REFUSING_NODES))
        return false;
    fleet->problem = *refusal;
    change_node(client, "", "");
    return true;
}

void client_on_redirect(Client *client, const Message *redirect) {
    /* Before the welcome, the unanswered requests are those of an earlier link. */
    if (client->is_logged_in) {
        client->was_redirected = true;
        client_class_on_redirect(client);
    }
    change_node(client, redirect->redirect.address, redirect->redirect.url);
}

void client_on_goodbye(Client *client, const Message *goodbye) {
    Error err = error_from_wire(goodbye->goodbye.reason, goodbye->goodbye.message);
    const NodeSearch *fleet = &client->connection.fleet;
    if (error_is(&err, REASON_SHUTDOWN) && fleet->is_in_fleet && !fleet->is_only_node) {
        change_node(client, "", "");
        return;
    }
    if (client_try_other_nodes(client, &err)) return;
    bool is_temporary = error_is(&err, REASON_SHUTDOWN) || error_is(&err, REASON_SERVER_FULL) ||
                        error_is(&err, REASON_ADDRESS_FULL) ||
                        error_is(&err, REASON_RATE_LIMITED) || error_is(&err, REASON_UPLOADS_FULL);
    client->is_logged_in = false;
    server_connection_on_goodbye(&client->connection);
    if (client_class_on_goodbye(client, &err)) return;
    /* After a redirect of a first join, this is the login that counts as the first. */
    bool is_first_login =
        client->phase == CLIENT_CONNECTING ||
        (client->phase == CLIENT_ONLINE && client->node_change.started_ms && is_arriving(client));
    if (is_temporary && !is_first_login)
        begin_reconnecting(client, &err);
    else
        client_end_with_error(client, &err);
}
