/* The types of an arena, where players steer movers around a level. The ArenaSpec is what the scene
 * file says; the Scene owns it, and it never changes. An ArenaState is the state of one game, and
 * holds no pointers. */
#pragma once

#include "common/level/level.h"
#include "common/math/pose.h"
#include "common/motion/mover.h"

enum { ARENA_REVISION = 2 };

/* What differs between the revisions of the rules. Each is false in revision 1. */
typedef struct {
    bool bounds_hold_bodies;
    bool has_steep_faces;     /* A rigid walker cannot stand on a face that it cannot walk up. */
    bool allows_dense_solids; /* Any number of solids may be near something that moves. */
} ArenaRules;

typedef struct {
    ArenaRules rules;
    Controller controller;
    MoverParams values;
    bool has_bounds;
    Aabb bounds; /* limits on the positions of players and bodies, in X and Z */
    Vec3 spawns[MAX_MOVERS];
    uint32_t spawn_count;
    uint32_t needs_players; /* how many players it takes to win; shown, but not enforced */
    Level level;
} ArenaSpec;

typedef struct {
    bool is_present;
    uint8_t teleports;
    Mover mover;
} Player;

typedef struct {
    Vec3 position, velocity;
    bool is_grounded, is_asleep;
    uint8_t teleports;
    uint32_t ticks_blocked; /* how long other loose objects have kept it from moving */
    double yaw, spin;       /* for a crate, in degrees and degrees per second */
} Body;

/* A body that has been blocked for this many ticks is jammed. */
enum { MAX_TICKS_BLOCKED = 10 };

/* A door is open from tick `opens_at` until just before `closes_at`. Both are set some ticks ahead,
 * so that clients learn of them in time to predict. */
typedef struct {
    uint32_t opens_at, closes_at;
} Door;

#define DOOR_HELD_OPEN UINT32_MAX
#define MAX_BODY_SPIN 360.0

enum { DOOR_DELAY_TICKS = 10 };

/* The part of the state that the rules decide, which is sent to clients reliably. */
typedef struct {
    bool is_won;
    uint32_t respawns;       /* the total for all players */
    bool gems[MAX_GEMS];     /* collected */
    bool pads[MAX_PADS];     /* satisfied */
    bool plates[MAX_PLATES]; /* pressed */
    Door doors[MAX_DOORS];
} ArenaProgress;

typedef struct {
    uint32_t tick;
    MoverParams values;
    Player players[MAX_MOVERS];
    ArenaProgress progress;
    Body bodies[MAX_LOOSE_BODIES]; /* last, so that a copy can leave out the unused ones */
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

/* Only an object's centre line is tested against hazards, so it may overhang the edge of one. */
static inline Capsule hazard_probe(Capsule whole) {
    const double thickness = 0.05;
    return (Capsule){vec(whole.foot.x, whole.foot.y - thickness, whole.foot.z), thickness,
                     whole.height + thickness};
}
