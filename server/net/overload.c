#include "server/net/overload.h"

#include "server/base/limits.h"

static size_t buffered_bytes(const Connection *connection) {
    const Buffer *buffers = connection->link.incoming.buffers;
    return buffers[CHANNEL_BULK].size + buffers[CHANNEL_CONTROL].size +
           connection->session->upload.size + deferred_size(&connection->deferred);
}

/* Compares the totals of their addresses first, and then their own. */
static bool holds_more(const Connection *one, const Connection *other) {
    size_t ones = one->session->ip->buffered_bytes, others = other->session->ip->buffered_bytes;
    return ones != others ? ones > others : buffered_bytes(one) > buffered_bytes(other);
}

static Connection *largest_holder(const Connections *all) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session) all->items[i]->session->ip->buffered_bytes = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session)
            all->items[i]->session->ip->buffered_bytes += buffered_bytes(all->items[i]);
    Connection *largest = NULL;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session && (!largest || holds_more(all->items[i], largest)))
            largest = all->items[i];
    return largest;
}

static void disconnect(Connection *connection, Reason reason, const char *message) {
    Error err;
    error_set(&err, reason, "%s", message);
    connection_close(connection, &err);
    Reassembly *incoming = &connection->link.incoming;
    reassembly_free(incoming);
    *incoming = (Reassembly){.route = incoming->route};
    connection->link.peer->has_large_reorder_buffer = false;
}

void overload_disconnect(const Connections *all) {
    size_t total = 0;
    for (size_t i = 0; i < all->count; i++) {
        Connection *connection = all->items[i];
        if (connection->session && connection->session->rate_limit.is_flooding)
            disconnect(connection, REASON_FLOODING,
                       "Your program went on sending more than the server allows.");
        if (connection->session) total += buffered_bytes(connection);
    }
    for (Connection *largest; total > MAX_UPLOAD_MEMORY && (largest = largest_holder(all));) {
        total -= buffered_bytes(largest);
        disconnect(largest, REASON_UPLOADS_FULL,
                   "The server is taking in too many files at once. Try again in a moment.");
    }
}
