/* Draws an instant from what a pilot knows. The own mover and the bodies near it are predicted;
 * the rest is drawn between two snapshots. When news changes where something should be, it is
 * drawn where it was, and the difference fades. */
#pragma once

#include "client/core/predict/netcode.h"

/* Where everything would have been drawn, just before some news. */
typedef struct {
    Pose poses[MAX_POSES];
} Marks;

/* The pilot must be following the room. */
Picture portrait_draw(Pilot *pilot, const RoomView *room, double now);

/* Call these on either side of taking in a snapshot. */
void portrait_mark(Pilot *pilot, const GameView *game, double now, Marks *marks);
void portrait_mend(Pilot *pilot, const GameView *game, double now, const Marks *marks);
