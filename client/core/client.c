#include "client/core/client.h"

#include "client/core/client_phase.h"
#include "client/core/client_receive.h"
#include "client/core/client_send.h"
#include "common/text/name.h"

#include <stdlib.h>

static bool choose_keys(void *context, const SecureLink *link, KeyPair *keys, Error *err) {
    Identity *identity = context;
    Fingerprint server = key_fingerprint(&link->remote_key);
    if (!identity_on_handshake(identity, &server, link->remote_features, err)) return false;
    *keys = identity->keys;
    return true;
}

static void send_login(Client *client, SecureLink *link) {
    Bytes frame = buffer_bytes(&client->login);
    Message login;
    if (!message_read(&frame, &login)) return;
    identity_complete_login(&client->identity, &login);
    login.login.code = bytes_of_text(client->class_link.code.text);
    /* Several programs of one profile may be in classes at once. */
    login.login.shared |= client_is_in_class(client);
    secure_link_send(link, &login);
}

bool client_start(Client *client, const ClientDef *def, Error *err) {
    *client = (Client){.listener = def->listener};
    Name name;
    if (!name_parse(bytes_of_text(def->name), "Your name", &name, err)) return false;
    client->class_link.has_lobby = !def->code;
    if (def->code &&
        !class_code_parse(bytes_of_text(def->code), &client->class_link.code, NULL, err))
        return false;
    identity_init(&client->identity, def->identity, def->connection.profile, &name);
    ServerConnectionDef connection = def->connection;
    connection.choose_keys = choose_keys;
    connection.context = &client->identity;
    Message login = {MSG_LOGIN, .login = {.name = bytes_of_text(name.text),
                                          .password = bytes_of_text(def->password),
                                          .bot = def->bot,
                                          .markers = true,
                                          .follows = true}};
    bool started = (message_write(&client->login, &login) || client_error_long_password(err)) &&
                   server_connection_open(&client->connection, &connection, err);
    if (!started) buffer_free(&client->login);
    return started;
}

/* Drops what is queued, and sends `leave` without waiting for the rate limit. */
static void leave_immediately(Client *client) {
    bool may_drop_a_leave = client->send_queue.frames.size > 0 && client->join.size == 0;
    send_queue_reset(&client->send_queue);
    if (may_drop_a_leave) client_send_empty_message(client, MSG_LEAVE);
    client_leave(client);
    send_queue_reset(&client->send_queue);
}

void client_begin_stop(Client *client) {
    recorder_stop(&client->recorder, &client->listener);
    client->listener = (EventListener){0};
    leave_immediately(client);
    room_list_free(&client->room_list);
    room_list_free(&client->next_room_list);
    client_leaderboards_free(&client->leaderboards);
    client_class_stop(client);
    buffer_free(&client->login);
    identity_free(&client->identity);
    free(client->pending_commands.items);
}

void client_stop(Client *client) {
    client_begin_stop(client);
    server_connection_close(&client->connection);
}

static void update_netcode(Client *client, SecureLink *link) {
    if (!client->in_room) return;
    double now = os_now_seconds();
    Buffer frames = {0};
    Error err;
    if (!netcode_update(&client->netcode, &client->room, now, &frames) &&
        !client_error_bad_snapshot(&err))
        client_end_with_error(client, &err);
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
    ConnectionEvent event = server_connection_receive(&client->connection, &err);
    if (event == CONNECTION_FAILED) {
        client_end_with_error(client, &err);
        return;
    }
    SecureLink *link = server_connection_link(&client->connection);
    if (event == CONNECTION_OPENED) {
        /* The link to a node that is cut off is replaced while it still works. */
        if (client->phase == CLIENT_ONLINE && !client->node_change.started_ms)
            client->node_change.started_ms = os_now_ms();
        client->is_logged_in = client->is_receiving_room = client->is_link_closing = false;
        client->has_nodes = false;
        client->held_room[0] = 0;
        room_list_free(&client->next_room_list);
        send_login(client, link);
    }
    for (Message message;
         link && client->phase != CLIENT_ENDED && secure_link_next(link, &message);)
        client_on_message(client, &message);
    client_update_phase(client, link);
    if (client->phase == CLIENT_ONLINE && !client->node_change.started_ms)
        client_report_answers(client);
    if (client->phase == CLIENT_ONLINE) client_class_update(client);
    client_flush_send_queue(client);
    update_netcode(client, link);
    server_connection_flush(&client->connection);
}

void client_set_input(Client *client, RawInput raw) {
    if (!netcode_set_input(&client->netcode, raw, os_now_seconds())) return;
    update_netcode(client, server_connection_link(&client->connection));
    server_connection_flush(&client->connection);
}

RenderState client_render_state(Client *client) {
    return netcode_sample(&client->netcode, &client->room, os_now_seconds());
}
