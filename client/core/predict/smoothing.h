/* Draws an instant from what a pilot knows. The own mover and the bodies near it are predicted;
 * the rest is drawn between two snapshots. When news changes where something should be, it is
 * drawn where it was, and the difference fades. */
#pragma once

#include "client/core/predict/netcode.h"

/* Where everything would have been drawn, just before some news. */
typedef struct {
    Pose poses[MAX_POSES];
} PoseSet;

/* The pilot must be following the room. */
RenderState netcode_sample(Netcode *netcode, const ClientRoom *room, double now);

/* Call these on either side of taking in a snapshot. */
void smoothing_before(Netcode *netcode, const ClientGame *game, double now, PoseSet *marks);
void smoothing_after(Netcode *netcode, const ClientGame *game, double now, const PoseSet *marks);
