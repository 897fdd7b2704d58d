#include "client/core/client.h"

#include "client/core/commands.h"
#include "client/core/text/events.h"
#include "common/text/name.h"
#include "common/text/unicode.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static void emit(Client *client, Event event) {
    event_emit(&client->listener, event);
}

bool client_start(Client *client, const ClientDef *def, Error *err) {
    *client = (Client){.listener = def->listener};
    Name name;
    if (!name_parse(bytes_of_text(def->name), "Your name", &name, err)) return false;
    Message login = {MSG_LOGIN, .login = {randombytes_random(), bytes_of_text(name.text),
                                          bytes_of_text(def->password), def->bot}};
    bool started = (message_write(&client->login, &login) || error_long_password(err)) &&
                   server_connection_open(&client->connection, &def->connection, err);
    if (!started) buffer_free(&client->login);
    return started;
}

void client_stop(Client *client) {
    recorder_stop(&client->recorder, &client->listener);
    client->listener = (EventListener){0};
    leave_immediately(client);
    server_connection_close(&client->connection);
    room_list_free(&client->room_list);
    room_list_free(&client->next_room_list);
    client_leaderboards_free(&client->leaderboards);
    buffer_free(&client->login);
    free(client->pending_commands.items);
}

static void end_with_error(Client *client, const Error *err) {
    client->phase = CLIENT_ENDED;
    client->error = *err;
    client->in_room = client->is_logged_in = false;
    emit(client, (Event){EVENT_ENDED, .error = &client->error});
}

static void begin_reconnecting(Client *client, const Error *err) {
    if (client->phase != CLIENT_RECONNECTING)
        client->reconnecting_since_ms = os_now_ms();
    else if (strcmp(client->error.reason, err->reason) == 0)
        return;
    client->phase = CLIENT_RECONNECTING;
    client->error = *err;
    emit(client, (Event){EVENT_RECONNECTING, .error = &client->error});
}

static void on_welcome(Client *client, const Message *welcome) {
    client->tick_rate = welcome->welcome.tick_rate;
    /* A server that has forgotten this run cannot say whether those were applied. */
    if (!welcome->welcome.resumed)
        fail_pending_commands(client, REASON_INTERRUPTED,
                              "The connection was lost, and that may not have been done.");
    client->is_logged_in = true;
    resend_requests(client);
    if (client->phase != CLIENT_CONNECTING) return;
    client->phase = CLIENT_ONLINE;
    emit(client, (Event){EVENT_ONLINE, .name = welcome->welcome.held_room});
}

static void on_goodbye(Client *client, const Message *goodbye) {
    Error err = error_from_wire(goodbye->goodbye.reason, goodbye->goodbye.message);
    bool is_temporary = error_is(&err, REASON_SHUTDOWN) || error_is(&err, REASON_SERVER_FULL) ||
                        error_is(&err, REASON_ADDRESS_FULL) ||
                        error_is(&err, REASON_RATE_LIMITED) || error_is(&err, REASON_UPLOADS_FULL);
    client->is_logged_in = false;
    server_connection_on_goodbye(&client->connection);
    if (is_temporary && client->phase != CLIENT_CONNECTING)
        begin_reconnecting(client, &err);
    else
        end_with_error(client, &err);
}

static void on_list_end(Client *client) {
    room_list_free(&client->room_list);
    client->room_list = client->next_room_list;
    client->next_room_list = (RoomList){0};
    client->awaits_room_list = false;
    emit(client, (Event){.type = EVENT_ROOM_LIST});
}

static void on_not_joined(Client *client, const Message *message) {
    Error err = error_from_wire(message->not_joined.reason, message->not_joined.message);
    client_leave(client);
    emit(client, (Event){EVENT_NOT_JOINED, .error = &err});
}

/* The greeting is built aside, so that the program goes on showing the old room until it is whole.
 */
static void on_enter(Client *client, const Message *enter) {
    ClientRoom *room = &client->next_room;
    client_room_free(room);
    *room = (ClientRoom){.mode = enter->enter.mode, .you = enter->enter.you};
    room->tick_rate = client->tick_rate;
    text_copy(room->name, sizeof room->name, enter->enter.room);
    client->is_receiving_room = true;
}

static bool on_ready(Client *client, Error *err) {
    if (!client_room_is_complete(&client->next_room))
        return error_set(err, REASON_MALFORMED, "The server described only part of the room.");
    client_room_free(&client->room);
    client->room = client->next_room;
    client->next_room = (ClientRoom){0};
    client->is_receiving_room = false;
    client->in_room = true;
    allow_rejoin(client);
    emit(client, (Event){.type = EVENT_ENTERED});
    return true;
}

static bool error_bad_snapshot(Error *err) {
    return error_set(err, REASON_MALFORMED, "The server sent a snapshot that makes no sense.");
}

static bool apply_room_changes(Client *client, Error *err) {
    if (!client->in_room) return true;
    if (!netcode_sync_room(&client->netcode, &client->room, os_now_seconds())) {
        client->in_room = false;
        return error_out_of_memory(err);
    }
    recorder_update(&client->recorder, &client->room, client->netcode.server_tick,
                    &client->listener);
    return true;
}

static bool on_netcode_message(Client *client, const Message *message, Error *err) {
    return !client->in_room ||
           netcode_receive(&client->netcode, &client->room, message, os_now_seconds()) ||
           error_bad_snapshot(err);
}

static bool on_room_update(Client *client, const Message *message, Error *err) {
    RoomChange change;
    if (!client_room_apply(&client->room, message, &change, err)) return false;
    emit_room_events(&client->room, message, &change, &client->listener);
    return true;
}

static bool on_room_message(Client *client, const Message *message, Error *err) {
    /* The room's last messages may still be on their way after leaving it. */
    if (client->join.size == 0) return true;
    if (message->type == MSG_ENTER)
        on_enter(client, message);
    else if (message->type == MSG_NOT_JOINED)
        on_not_joined(client, message);
    else if (message->type == MSG_SNAPSHOT || message->type == MSG_PONG)
        return on_netcode_message(client, message, err);
    else if (message->type == MSG_LOGGED)
        recorder_receive(&client->recorder, message, &client->listener);
    else if (message->type == MSG_READY)
        return !client->is_receiving_room || on_ready(client, err);
    else if (client->is_receiving_room)
        return client_room_apply(&client->next_room, message, &(RoomChange){0}, err);
    else if (client->in_room)
        return on_room_update(client, message, err);
    return true;
}

static void on_message(Client *client, const Message *message) {
    Error err;
    if (message->type == MSG_WELCOME)
        on_welcome(client, message);
    else if (message->type == MSG_GOODBYE)
        on_goodbye(client, message);
    else if (!client->is_logged_in)
        return;
    else if (message->type == MSG_LISTED_ROOM || message->type == MSG_LISTED_SCENE)
        room_list_add(&client->next_room_list, message);
    else if (message->type == MSG_LIST_END)
        on_list_end(client);
    else if (client_leaderboards_is_reply(message))
        on_query_reply(client, message);
    else if (message->type == MSG_NOTICE)
        emit(client, (Event){EVENT_NEWS, .topic = "notice", .name = message->notice.reason,
                             .text = message->notice.message});
    else if (message->type == MSG_ANSWER)
        on_answer(client, message);
    else if (!on_room_message(client, message, &err) || !apply_room_changes(client, &err))
        end_with_error(client, &err);
}

static void update_phase(Client *client, const SecureLink *link) {
    Error err;
    bool works = client->is_logged_in && !server_connection_is_silent(&client->connection);
    if (client->phase != CLIENT_ENDED && link && link->failure == LINK_FAILURE_MALFORMED) {
        error_set(&err, REASON_MALFORMED, "The server sent a message that breaks the protocol.");
        end_with_error(client, &err);
    } else if (client->phase == CLIENT_ONLINE && !works) {
        error_set(&err, REASON_NO_SERVER, "The server is not answering.");
        begin_reconnecting(client, &err);
    } else if (client->phase == CLIENT_RECONNECTING && works) {
        client->phase = CLIENT_ONLINE;
        emit(client, (Event){.type = EVENT_RECONNECTED});
    } else if (client->phase == CLIENT_RECONNECTING &&
               os_now_ms() - client->reconnecting_since_ms > client->connection.def.timeout_ms) {
        /* A server that answers only to say that it is full is never silent for long. */
        end_with_error(client, &client->error);
    }
}

static void update_netcode(Client *client, SecureLink *link) {
    if (!client->in_room) return;
    double now = os_now_seconds();
    Buffer frames = {0};
    Error err;
    if (!netcode_update(&client->netcode, &client->room, now, &frames) && !error_bad_snapshot(&err))
        end_with_error(client, &err);
    if (link && client->is_logged_in) {
        const Transport *transport = link->peer->transport;
        net_meter_update_traffic(&client->netcode.meter, (uint32_t)transport->received.bytes,
                                 (uint32_t)transport->sent.bytes, now);
        secure_link_send_frames(link, buffer_bytes(&frames));
    }
    buffer_free(&frames);
}

void client_update(Client *client) {
    if (client->phase == CLIENT_ENDED) return;
    Error err;
    ConnectionEvent news = server_connection_receive(&client->connection, &err);
    if (news == CONNECTION_FAILED) {
        end_with_error(client, &err);
        return;
    }
    SecureLink *link = server_connection_link(&client->connection);
    if (news == CONNECTION_OPENED) {
        client->is_logged_in = client->is_receiving_room = false;
        room_list_free(&client->next_room_list);
        secure_link_send_frames(link, buffer_bytes(&client->login));
    }
    for (Message message;
         link && client->phase != CLIENT_ENDED && secure_link_next(link, &message);)
        on_message(client, &message);
    update_phase(client, link);
    flush_send_queue(client);
    update_netcode(client, link);
    server_connection_flush(&client->connection);
}

void client_set_input(Client *client, RawInput raw) {
    netcode_set_input(&client->netcode, raw, os_now_seconds());
}

RenderState client_render_state(Client *client) {
    return netcode_sample(&client->netcode, &client->room, os_now_seconds());
}
