/* An arena: players who steer movers about a level. The ArenaSpec is what its file says; the Scene
 * owns it, and it never changes. The Arena is one game's state, and holds no pointers. */
#pragma once

#include "common/level/level.h"
#include "common/math/pose.h"
#include "common/motion/mover.h"

typedef struct {
    Controller controller;
    MoverParams values;
    bool has_bounds;
    Aabb bounds; /* on a player's position, in X and Z */
    Vec3 spawns[MAX_MOVERS];
    uint32_t spawn_count;
    uint32_t needs_players; /* to be won; it is only told to people */
    Level level;
} ArenaSpec;

typedef struct {
    bool is_present;
    uint8_t warps;
    Mover mover;
} Player;

typedef struct {
    Vec3 position, velocity;
    bool is_grounded, is_asleep;
    uint8_t warps;
    uint32_t ticks_blocked; /* for which it has got nowhere, among other loose things */
    double yaw, spin;       /* a crate's, in degrees and degrees a second */
} Body;

/* After so many, a body is jammed. */
enum { MAX_TICKS_BLOCKED = 10 };

/* It is open from one tick until before the other. Both are set some ticks ahead, so that clients
 * hear of them in time to predict. */
typedef struct {
    uint32_t opens_at, closes_at;
} Door;

#define DOOR_HELD_OPEN UINT32_MAX
#define MAX_BODY_SPIN 360.0

enum { DOOR_DELAY_TICKS = 10 };

/* The part that rules decide, which clients are told reliably. */
typedef struct {
    bool is_won;
    uint32_t respawns;       /* of players, in all */
    bool gems[MAX_GEMS];     /* collected */
    bool pads[MAX_PADS];     /* satisfied */
    bool plates[MAX_PLATES]; /* pressed */
    Door doors[MAX_DOORS];
} ArenaProgress;

typedef struct {
    uint32_t tick;
    MoverParams values;
    Player players[MAX_MOVERS];
    Body bodies[MAX_LOOSE_BODIES];
    ArenaProgress progress;
} ArenaState;

static inline const Piece *arena_pieces(const ArenaSpec *spec, PieceType type) {
    return spec->level.pieces[type].items;
}

static inline uint32_t arena_count(const ArenaSpec *spec, PieceType type) {
    return (uint32_t)spec->level.pieces[type].count;
}

static inline bool door_is_open(const Door *door, uint32_t tick) {
    return tick >= door->opens_at && tick < door->closes_at;
}

static inline bool arena_has_goal(const ArenaSpec *spec) {
    return arena_count(spec, PIECE_PAD) + arena_count(spec, PIECE_GEM) > 0;
}

/* Only the line down the middle of a thing feels a hazard, so it may overhang the edge of one. */
static inline Capsule hazard_probe(Capsule whole) {
    const double thickness = 0.05;
    return (Capsule){vec(whole.foot.x, whole.foot.y - thickness, whole.foot.z), thickness,
                     whole.height + thickness};
}
