#include "server/http/connections.h"

#include "server/base/os_posix.h"
#include "server/session/ip_limits.h"

#include <stdlib.h>
#include <string.h>

static bool has_same_key(const HttpConnection *a, const HttpConnection *b) {
    return strcmp(a->key.text, b->key.text) == 0;
}

static void forget(HttpConnections *all, size_t index) {
    const HttpConnection *connection = all->open.items[index];
    LIST_REMOVE(all->open, index);
    for (size_t i = 0; i < all->open.count; i++)
        all->open.items[i]->same_key -= has_same_key(all->open.items[i], connection);
}

/* libmicrohttpd sees the end of the stream in its next run, and then frees the connection. */
static void close_at(HttpConnections *all, size_t index) {
    os_shut_down_socket(all->open.items[index]->socket);
    forget(all, index);
}

/* Closes a connection of `like`'s address, or if that is NULL, of the address that has most. */
static void close_stillest(HttpConnections *all, const HttpConnection *like) {
    const HttpConnection *chosen = NULL;
    size_t index = 0;
    for (size_t i = 0; i < all->open.count; i++) {
        const HttpConnection *other = all->open.items[i];
        if (like && !has_same_key(other, like)) continue;
        if (!chosen || other->same_key > chosen->same_key ||
            (other->same_key == chosen->same_key && other->active_ms < chosen->active_ms)) {
            chosen = other;
            index = i;
        }
    }
    if (chosen) close_at(all, index);
}

HttpConnection *http_connections_add(HttpConnections *all, struct MHD_Connection *connection,
                                     uint64_t now_ms) {
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    NetAddress peer = os_address_of(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    HttpConnection *added = malloc(sizeof *added);
    if (!added || !LIST_PUSH(all->open, added)) {
        free(added);
        os_shut_down_socket(socket);
        return NULL;
    }
    *added = (HttpConnection){
        connection, socket, peer, .key = ip_limits_key(peer), .same_key = 1, .active_ms = now_ms};
    for (size_t i = 0; i + 1 < all->open.count; i++)
        if (has_same_key(all->open.items[i], added))
            added->same_key = ++all->open.items[i]->same_key;
    bool is_proxy = all->proxies && address_ranges_have(all->proxies, peer);
    if (added->same_key > all->max_per_address && !is_proxy)
        close_stillest(all, added);
    else if (all->open.count > all->max)
        close_stillest(all, NULL);
    return added;
}

void http_connections_exempt(HttpConnections *all, const HttpConnection *connection) {
    for (size_t i = 0; i < all->open.count; i++)
        if (all->open.items[i] == connection) forget(all, i);
}

void http_connections_remove(HttpConnections *all, HttpConnection *connection) {
    http_connections_exempt(all, connection);
    buffer_free(&connection->target);
    free(connection);
}

uint64_t http_connections_close_late(HttpConnections *all, uint64_t now_ms) {
    uint64_t wait_ms = UINT64_MAX;
    for (size_t i = all->open.count; i-- > 0;) {
        const HttpConnection *connection = all->open.items[i];
        if (connection->is_answering) continue;
        uint64_t due_ms = connection->active_ms + HTTP_REQUEST_SECONDS * UINT64_C(1000);
        if (due_ms <= now_ms)
            close_at(all, i);
        else if (due_ms - now_ms < wait_ms)
            wait_ms = due_ms - now_ms;
    }
    return wait_ms;
}

HttpConnection *http_connection_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}
