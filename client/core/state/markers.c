#include "client/core/state/markers.h"

#include "common/base/utf8.h"

void client_markers_add(ClientMarkers *markers, const Message *message, uint64_t now_ms) {
    size_t old = 0;
    while (old < markers->count && markers->items[old].member != message->marker.member) old++;
    if (old == MAX_MARKERS) old = 0;
    if (old == markers->count) markers->count++;
    for (size_t i = old; i + 1 < markers->count; i++) markers->items[i] = markers->items[i + 1];

    ClientMarker *marker = &markers->items[markers->count - 1];
    *marker = (ClientMarker){message->marker.member, message->marker.game, message->marker.subject,
                             .at = {message->marker.x, message->marker.y, message->marker.z},
                             .received_ms = now_ms};
    text_copy(marker->name, sizeof marker->name, message->marker.name);
}
