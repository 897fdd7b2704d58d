/* The HTTP request that opens a WebSocket, and its response. This module makes no system calls,
 * and its results are plain values. */
#pragma once

#include "common/net/transport.h"

enum { MAX_UPGRADE_RESPONSE = 8192 };

typedef struct {
    char text[29];
} WebSocketAccept;

/* The value of Sec-WebSocket-Accept that answers a value of Sec-WebSocket-Key. */
WebSocketAccept websocket_accept(const char *key);

/* Appends a request with a new random key, and returns what its response must hold. */
WebSocketAccept upgrade_write_request(Buffer *out, const char *host, const char *path);

typedef enum { UPGRADE_INCOMPLETE, UPGRADE_ACCEPTED, UPGRADE_REFUSED } UpgradeResult;

/* Reads all that has arrived of a response. `is_at_end` says that no more will. If the upgrade is
 * accepted, `input` moves on to the first frame. If it is refused, `refusal` says why. */
UpgradeResult upgrade_read_response(Bytes *input, bool is_at_end, const WebSocketAccept *expected,
                                    Refusal *refusal);
