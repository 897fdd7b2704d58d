/* The snapshots of one steered game. They go straight out and wait for no commit: each is soon
 * out of date, and a game that has to be taken back gets a new epoch.
 * A Broadcast starts as all zeroes, and owns its histories. */
#pragma once

#include "common/codec/snapshot.h"
#include "common/game/game.h"
#include "server/room/state/member.h"

typedef struct {
    SnapshotHistory *parts; /* a frame is added only when its part has changed, or is moving */
    size_t part_count;
} SnapshotSender;

/* Does nothing for a game that is not steered. Gives false when memory has run out. */
bool broadcast_open(SnapshotSender *broadcast, const Scene *scene);
void broadcast_close(SnapshotSender *broadcast);

/* Call after each step. Sends each of the game's members the parts that they lack. */
void snapshots_send(SnapshotSender *broadcast, Game *game, uint32_t index, uint32_t epoch,
                    const MemberList *members);
