#include "common/kinds/arena/rules.h"

#include "common/kinds/arena/physics.h"
#include "common/kinds/arena/spawn.h"
#include "common/motion/units.h"

/* How far above or below a pad or a plate something may be and still be on it. */
static const double RESTING_HEIGHT = 0.25;
static const double STOPPED_SPEED = 0.25;
/* How far below the lowest piece something has fallen out of the world. */
static const double LONGEST_FALL = 30;

/* A player or a body, and where it went in this tick. */
typedef struct {
    Thing thing;
    Capsule from;
    Vec3 move, velocity;
} Journey;

typedef struct {
    Journey items[MAX_POSES];
    size_t count;
} Journeys;

void arena_start(const ArenaSpec *spec, Arena *arena) {
    *arena = (Arena){.values = spec->values};
    for (size_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const Piece *piece = &arena_pieces(spec, PIECE_BODY)[i];
        arena->bodies[i] = (Body){.position = piece->at, .yaw = degrees_wrapped(piece->yaw)};
    }
}

void arena_apply(const ArenaSpec *spec, Arena *arena, uint32_t seat, const Message *action) {
    Player *player = &arena->players[seat];
    if (action->type == MSG_INPUT) {
        if (player->is_present) player->mover.held = steering_of_action(action);
        return;
    }
    *player = (Player){.is_present = action->type == MSG_SIT, .warps = player->warps};
    if (player->is_present) spawn(spec, arena, (Thing){THING_PLAYER, seat});
}

static void begin_journeys(const ArenaSpec *spec, const Arena *arena, Journeys *journeys) {
    journeys->count = 0;
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(spec, PIECE_BODY); i++) {
        Thing thing =
            i < MAX_MOVERS ? (Thing){THING_PLAYER, i} : (Thing){THING_BODY, i - MAX_MOVERS};
        if (thing.type == THING_BODY || arena->players[i].is_present)
            journeys->items[journeys->count++] =
                (Journey){.thing = thing, .from = thing_shape(spec, arena, thing)};
    }
}

static Vec3 end_of(const Journey *journey) {
    return vec_add(journey->from.foot, journey->move);
}

static bool is_lost(const ArenaSpec *spec, const Journey *journey) {
    Vec3 at = end_of(journey);
    return !is_within_reach(at) ||
           (journey->move.y < 0 && at.y < spec->level.extent.low.y - LONGEST_FALL) ||
           (!vec_is_zero(journey->move) && meets_hazard(spec, journey->from, journey->move));
}

/* Gives true if a player was sent back. */
static bool end_journey(const ArenaSpec *spec, Arena *arena, Journey *journey) {
    Thing thing = journey->thing;
    journey->move = vec_sub(thing_shape(spec, arena, thing).foot, journey->from.foot);
    journey->velocity = thing.type == THING_PLAYER ? arena->players[thing.index].mover.velocity
                                                   : arena->bodies[thing.index].velocity;
    if (!is_lost(spec, journey)) return false;
    spawn(spec, arena, thing);
    *journey = (Journey){.thing = thing, .from = thing_shape(spec, arena, thing)};
    arena->progress.respawns += thing.type == THING_PLAYER;
    return thing.type == THING_PLAYER;
}

static bool counts_for(const Piece *piece, const Journey *journey) {
    return piece->by == BY_ANY || (piece->by == BY_PLAYER) == (journey->thing.type == THING_PLAYER);
}

static bool is_on(const Piece *disc, Vec3 at) {
    Vec3 apart = vec_sub(at, disc->at);
    return fabs(apart.y) <= RESTING_HEIGHT && vec_length(vec_flat(apart)) <= disc->radius;
}

static bool passes_over(const Piece *disc, const Journey *journey) {
    double square = vec_dot(journey->move, journey->move);
    double share =
        square > 0 ? vec_dot(vec_sub(disc->at, journey->from.foot), journey->move) / square : 0;
    return is_on(disc, vec_lerp(journey->from.foot, end_of(journey), share));
}

static bool satisfies_pad(const Piece *pad, const Journey *journey) {
    if (pad->needs == PAD_TOUCH) return passes_over(pad, journey);
    return is_on(pad, end_of(journey)) &&
           (pad->needs == PAD_STAY || vec_length(journey->velocity) < STOPPED_SPEED);
}

static bool presses_plate(const Piece *plate, const Journey *journey) {
    return is_on(plate, end_of(journey));
}

static bool collects_gem(const Piece *gem, const Journey *journey) {
    Extent region = sweep_extent(journey->from, journey->move);
    if (!extents_meet(&gem->extent, &region)) return false;
    Obstacle sphere = capsule_obstacle(sphere_on(gem->at, gem->radius), 0);
    return sweep_touches(&sphere, journey->from, journey->move);
}

/* Sets the flag of each piece of one type, and gives true if any changed. */
static bool judge(const ArenaSpec *spec, PieceType type, const Journeys *journeys,
                  bool (*test)(const Piece *, const Journey *), bool *flags) {
    bool changed = false;
    for (size_t i = 0; i < arena_count(spec, type); i++) {
        const Piece *piece = &arena_pieces(spec, type)[i];
        bool holds =
            flags[i] && (type == PIECE_GEM || (type == PIECE_PAD && piece->needs == PAD_TOUCH));
        for (size_t j = 0; j < journeys->count && !holds; j++)
            holds = counts_for(piece, &journeys->items[j]) && test(piece, &journeys->items[j]);
        changed |= holds != flags[i];
        flags[i] = holds;
    }
    return changed;
}

static void count_circuit(const ArenaSpec *spec, PieceType type, const bool *flags,
                          uint32_t circuit, size_t counts[2]) {
    for (size_t i = 0; i < arena_count(spec, type); i++)
        if (arena_pieces(spec, type)[i].circuit == circuit) counts[flags[i]]++;
}

static bool is_signalled(const ArenaSpec *spec, const Progress *progress, const Piece *door) {
    size_t counts[2] = {0};
    count_circuit(spec, PIECE_PLATE, progress->plates, door->circuit, counts);
    count_circuit(spec, PIECE_GEM, progress->gems, door->circuit, counts);
    return door->needs == DOOR_LIBRARIES_ANY ? counts[true] > 0 : counts[false] == 0;
}

static bool is_doorway_clear(const ArenaSpec *spec, const Arena *arena, const Piece *door,
                             const Journeys *journeys) {
    Obstacle box = box_obstacle(&door->box, 0);
    for (const Journey *journey = journeys->items; journey < journeys->items + journeys->count;
         journey++) {
        Obstacle shape = thing_obstacle(spec, arena, journey->thing);
        if (gap_between(&box, &shape).distance < 0) return false;
    }
    return true;
}

static bool work_door(const ArenaSpec *spec, Arena *arena, size_t index, const Journeys *journeys) {
    const Piece *piece = &arena_pieces(spec, PIECE_DOOR)[index];
    Door *door = &arena->progress.doors[index], before = *door;
    uint32_t tick = arena->tick;
    if (is_signalled(spec, &arena->progress, piece)) {
        if (tick >= door->closes_at) door->opens_at = tick + DOOR_NOTICE_TICKS;
        door->closes_at = DOOR_HELD_OPEN;
    } else if (door->closes_at == DOOR_HELD_OPEN) {
        door->closes_at = tick + (uint32_t)nearest_whole(piece->linger * TICKS_PER_SECOND);
    } else if (door->closes_at == tick + 1 && door_is_open(door, tick) &&
               !is_doorway_clear(spec, arena, piece, journeys)) {
        door->closes_at += DOOR_NOTICE_TICKS;
    }
    return door->opens_at != before.opens_at || door->closes_at != before.closes_at ||
           door_is_open(door, tick) != door_is_open(door, tick - 1);
}

static bool all_are_set(const bool *flags, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!flags[i]) return false;
    return true;
}

bool arena_step(const ArenaSpec *spec, Arena *arena) {
    Journeys journeys;
    begin_journeys(spec, arena, &journeys);
    physics_step(spec, arena, EVERY_SEAT);
    for (size_t seat = 0; seat < MAX_MOVERS; seat++) arena->players[seat].mover.held.jump = false;

    Progress *progress = &arena->progress;
    bool changed = false;
    for (size_t i = 0; i < journeys.count; i++)
        changed |= end_journey(spec, arena, &journeys.items[i]);
    changed |= judge(spec, PIECE_GEM, &journeys, collects_gem, progress->gems);
    changed |= judge(spec, PIECE_PAD, &journeys, satisfies_pad, progress->pads);
    changed |= judge(spec, PIECE_PLATE, &journeys, presses_plate, progress->plates);
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR); i++)
        changed |= work_door(spec, arena, i, &journeys);
    progress->is_won = arena_has_goal(spec) &&
                       all_are_set(progress->gems, arena_count(spec, PIECE_GEM)) &&
                       all_are_set(progress->pads, arena_count(spec, PIECE_PAD));
    return changed;
}

bool arena_is_busy(const Arena *arena) {
    for (const Player *player = arena->players; player < arena->players + MAX_MOVERS; player++)
        if (player->is_present && !mover_is_still(&player->mover)) return true;
    for (size_t i = 0; i < MAX_LOOSE_BODIES; i++)
        if (!vec_is_zero(arena->bodies[i].velocity) || arena->bodies[i].spin != 0) return true;
    return false;
}
