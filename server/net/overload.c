#include "server/net/overload.h"

#include "server/base/limits.h"

static size_t bytes_held(const Connection *connection) {
    const Buffer *waiting = connection->wire.link.incoming.buffers;
    return waiting[CHANNEL_BULK].size + waiting[CHANNEL_CONTROL].size +
           connection->session->upload.size + deferred_size(&connection->deferred);
}

static bool holds_more(const Connection *one, const Connection *other) {
    size_t ones = one->session->ip->buffered_bytes, others = other->session->ip->buffered_bytes;
    return ones != others ? ones > others : bytes_held(one) > bytes_held(other);
}

static Connection *largest_holder(const Connections *all) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session) all->items[i]->session->ip->buffered_bytes = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session)
            all->items[i]->session->ip->buffered_bytes += bytes_held(all->items[i]);
    Connection *largest = NULL;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session && (!largest || holds_more(all->items[i], largest)))
            largest = all->items[i];
    return largest;
}

static void disconnect(Connection *connection, Reason reason, const char *sentence) {
    Error err;
    error_set(&err, reason, "%s", sentence);
    connection_close(connection, &err);
    Reassembly *inbox = &connection->wire.link.incoming;
    reassembly_free(inbox);
    *inbox = (Reassembly){.route = inbox->route};
}

void overload_disconnect(const Connections *all) {
    size_t total = 0;
    for (size_t i = 0; i < all->count; i++) {
        Connection *connection = all->items[i];
        if (connection->session && connection->session->rate_limit.is_flooding)
            disconnect(connection, REASON_FLOODING,
                       "Your program went on sending more than the server allows.");
        if (connection->session) total += bytes_held(connection);
    }
    for (Connection *largest; total > MAX_UPLOAD_MEMORY && (largest = largest_holder(all));) {
        total -= bytes_held(largest);
        disconnect(largest, REASON_UPLOADS_FULL,
                   "The server is taking in too many files at once. Try again in a moment.");
    }
}
