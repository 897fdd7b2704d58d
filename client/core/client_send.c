#include "client/core/client_send.h"

#include "common/codec/message_cost.h"

void client_emit(Client *client, Event event) {
    event_emit(&client->listener, event);
}

SecureLink *client_usable_link(const Client *client) {
    return client->is_logged_in ? server_connection_link(&client->connection) : NULL;
}

void client_flush_send_queue(Client *client) {
    if (client->send_queue.frames.size == 0 || !client_usable_link(client)) return;
    send_queue_flush(&client->send_queue, client_usable_link(client),
                     to_rate_clock_ms(os_now_ms(), client->tick_rate));
}

void client_send_frames(Client *client, const Buffer *frames) {
    if (!client_usable_link(client)) return;
    buffer_append(&client->send_queue.frames, buffer_bytes(frames));
    client_flush_send_queue(client);
}

void client_send_empty_message(Client *client, MessageType type) {
    if (!client_usable_link(client)) return;
    message_write(&client->send_queue.frames, &(Message){.type = type});
    client_flush_send_queue(client);
}
