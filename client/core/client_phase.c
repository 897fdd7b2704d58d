#include "client/core/client_phase.h"

#include "client/core/client_class.h"
#include "client/core/client_commands.h"
#include "client/core/client_join.h"
#include "client/core/client_send.h"
#include "common/base/utf8.h"

#include <string.h>
#include <time.h>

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
    client->awaits_room_list = false;
    /* A `leave` may have been lost with the previous link. */
    if (client->join.size == 0) client_send_empty_message(client, MSG_LEAVE);
    client_send_join(client);
    for (size_t i = 0; i < client->pending_commands.count; i++)
        client_send_frames(client, &client->pending_commands.items[i].frames);
    /* By now, another room may have the name of the one that was to be closed. */
    buffer_free(&client->leaderboards.queries[QUERY_CLOSING].frame);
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

void client_finish_reconnecting(Client *client) {
    bool is_stale = client->awaits_room || client->needs_barrier || client->barrier_token;
    if (client->phase != CLIENT_RECONNECTING || is_stale) return;
    client->catch_up_timeout = (Timeout){0};
    client->phase = CLIENT_ONLINE;
    client_emit(client, (Event){.type = EVENT_RECONNECTED});
}

void client_update_phase(Client *client, const SecureLink *link) {
    Error err;
    bool is_up = client->is_logged_in && !server_connection_is_silent(&client->connection);
    client->needs_barrier |= !is_up;
    if (client->phase != CLIENT_ENDED && link && link->failure == LINK_FAILURE_MALFORMED) {
        error_set(&err, REASON_MALFORMED, "The server sent a message that breaks the protocol.");
        client_end_with_error(client, &err);
    } else if (client->phase == CLIENT_ONLINE && !is_up) {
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
        client_end_with_error(client, &client->error);
    }
}

void client_on_welcome(Client *client, const Message *welcome) {
    client->tick_rate = welcome->welcome.tick_rate;
    ServerInfo *info = &client->server_info;
    *info = (ServerInfo){.has_web = welcome->welcome.web,
                         .host_makes_rooms = welcome->welcome.host_makes_rooms,
                         .is_host = welcome->welcome.host,
                         .has_markers = welcome->welcome.markers,
                         .has_classes = welcome->welcome.classes};
    if (welcome->welcome.clock) info->clock_lead_s = (int64_t)welcome->welcome.clock - time(NULL);
    text_copy(info->link, sizeof info->link, welcome->welcome.link);
    /* What came with an earlier link's answer is in the room that is about to be replaced. */
    client_report_answers(client);
    /* A server that has forgotten this client cannot say whether those commands were applied. */
    if (!welcome->welcome.resumed)
        client_fail_pending_commands(client, REASON_INTERRUPTED,
                                     "The connection was lost, and that may not have been done.");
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

void client_on_goodbye(Client *client, const Message *goodbye) {
    Error err = error_from_wire(goodbye->goodbye.reason, goodbye->goodbye.message);
    bool is_temporary = error_is(&err, REASON_SHUTDOWN) || error_is(&err, REASON_SERVER_FULL) ||
                        error_is(&err, REASON_ADDRESS_FULL) ||
                        error_is(&err, REASON_RATE_LIMITED) || error_is(&err, REASON_UPLOADS_FULL);
    client->is_logged_in = false;
    server_connection_on_goodbye(&client->connection);
    if (client_class_on_goodbye(client, &err)) return;
    if (is_temporary && client->phase != CLIENT_CONNECTING)
        begin_reconnecting(client, &err);
    else
        client_end_with_error(client, &err);
}
