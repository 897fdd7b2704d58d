#include "server/net/overload.h"

#include "server/base/limits.h"

static size_t bytes_held(const Connection *connection) {
    const Buffer *waiting = connection->wire.link.inbox.waiting;
    return waiting[CHANNEL_BULK].size + waiting[CHANNEL_CONTROL].size +
           connection->session->upload.size + errands_size(&connection->errands);
}

static bool holds_more(const Connection *one, const Connection *other) {
    size_t ones = one->session->origin->bytes_held, others = other->session->origin->bytes_held;
    return ones != others ? ones > others : bytes_held(one) > bytes_held(other);
}

static Connection *largest_holder(const Connections *all) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session) all->items[i]->session->origin->bytes_held = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session)
            all->items[i]->session->origin->bytes_held += bytes_held(all->items[i]);
    Connection *largest = NULL;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->session && (!largest || holds_more(all->items[i], largest)))
            largest = all->items[i];
    return largest;
}

static void send_away(Connection *connection, Reason reason, const char *sentence) {
    Refusal why;
    refuse(&why, reason, "%s", sentence);
    connection_close(connection, &why);
    Inbox *inbox = &connection->wire.link.inbox;
    inbox_free(inbox);
    *inbox = (Inbox){.route = inbox->route};
}

void excess_send_away(const Connections *all) {
    size_t total = 0;
    for (size_t i = 0; i < all->count; i++) {
        Connection *connection = all->items[i];
        if (connection->session && connection->session->throttle.is_flooding)
            send_away(connection, REASON_FLOODING,
                      "Your program went on sending more than the server allows.");
        if (connection->session) total += bytes_held(connection);
    }
    for (Connection *largest; total > MOST_UPLOAD_MEMORY && (largest = largest_holder(all));) {
        total -= bytes_held(largest);
        send_away(largest, REASON_UPLOADS_FULL,
                  "The server is taking in too many files at once. Try again in a moment.");
    }
}
