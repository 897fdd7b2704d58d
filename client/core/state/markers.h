/* The markers that people have lately put in a room's games, of which each member has at most one.
 * A ClientMarkers starts zeroed and owns no memory. */
#pragma once

#include "common/codec/message.h"
#include "common/math/pose.h"

enum { MAX_MARKERS = 12 };

typedef struct {
    uint32_t member, game, subject;
    char name[MAX_NAME + 1];
    Vec3 at;
    uint64_t received_ms;
} ClientMarker;

typedef struct {
    ClientMarker items[MAX_MARKERS]; /* the oldest first */
    size_t count;
} ClientMarkers;

/* Applies a `marker` message. It replaces that member's last one or, without space, the oldest. */
void client_markers_add(ClientMarkers *markers, const Message *message, uint64_t now_ms);

/* There must be one. */
static inline const ClientMarker *client_markers_newest(const ClientMarkers *markers) {
    return &markers->items[markers->count - 1];
}
