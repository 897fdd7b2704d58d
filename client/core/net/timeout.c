#include "client/core/net/timeout.h"

/* An honest answer can take this long, however soon silence is to be given up on. */
enum { MIN_ANSWER_TIMEOUT_MS = 5000 };

bool timeout_check(Timeout *timeout, const ServerConnection *connection, const char *awaited,
                   Error *err) {
    if (server_connection_is_silent(connection)) return true;
    uint64_t now = os_now_ms();
    if (!timeout->started_ms) timeout->started_ms = now;
    uint32_t longest_ms = connection->def.timeout_ms > MIN_ANSWER_TIMEOUT_MS
                              ? connection->def.timeout_ms
                              : MIN_ANSWER_TIMEOUT_MS;
    return now - timeout->started_ms < longest_ms ||
           error_set(err, REASON_NO_SERVER,
                     "The server at %s is there, but has not %s in %u seconds. Tell its host.",
                     connection->def.address.text, awaited, longest_ms / 1000);
}
