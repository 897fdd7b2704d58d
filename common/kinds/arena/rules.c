#include "common/kinds/arena/rules.h"

#include "common/base/work.h"
#include "common/kinds/arena/physics.h"
#include "common/kinds/arena/spawn.h"
#include "common/math/units.h"

/* Something counts as on a pad or a plate if it is within this height of it. */
static const double RESTING_HEIGHT = 0.25;
static const double STOPPED_SPEED = 0.25;
/* Something has left the world once it is this far below the lowest piece. */
static const double MAX_FALL = 30;

enum { MOVEMENT_WORK = 100, FILTER_WORK = 2, TEST_WORK = 15, SIGNAL_WORK = 2 };

/* How a player or a body moved in this tick. */
typedef struct {
    Entity entity;
    Capsule from;
    Vec3 move, velocity;
} Movement;

typedef struct {
    Movement items[MAX_POSES];
    size_t count;
} Movements;

void arena_start(const ArenaSpec *spec, ArenaState *arena) {
    *arena = (ArenaState){.values = spec->values};
    for (size_t i = 0; i < arena_count(spec, PIECE_BODY); i++) {
        const Piece *piece = &arena_pieces(spec, PIECE_BODY)[i];
        arena->bodies[i] = (Body){.position = piece->at, .yaw = degrees_wrap(piece->yaw)};
    }
}

void arena_apply(const ArenaSpec *spec, ArenaState *arena, uint32_t seat, const Message *action) {
    Player *player = &arena->players[seat];
    if (action->type == MSG_INPUT) {
        if (player->is_present) player->mover.input = input_from_action(action);
        return;
    }
    *player = (Player){.is_present = action->type == MSG_SIT, .teleports = player->teleports};
    if (player->is_present) arena_spawn(spec, arena, (Entity){ENTITY_PLAYER, seat});
}

static void begin_movements(const ArenaSpec *spec, const ArenaState *arena, Movements *movements) {
    movements->count = 0;
    for (uint32_t i = 0; i < MAX_MOVERS + arena_count(spec, PIECE_BODY); i++) {
        Entity entity =
            i < MAX_MOVERS ? (Entity){ENTITY_PLAYER, i} : (Entity){ENTITY_BODY, i - MAX_MOVERS};
        if (entity.type == ENTITY_BODY || arena->players[i].is_present)
            movements->items[movements->count++] =
                (Movement){.entity = entity, .from = entity_capsule(spec, arena, entity)};
    }
}

static Vec3 end_of(const Movement *movement) {
    return vec_add(movement->from.foot, movement->move);
}

static bool needs_respawn(const ArenaSpec *spec, const Movement *movement) {
    Vec3 at = end_of(movement);
    return !is_inside_world(at) ||
           (movement->move.y < 0 && at.y < spec->level.aabb.min.y - MAX_FALL) ||
           (!vec_is_zero(movement->move) &&
            arena_hits_hazard(spec, movement->from, movement->move));
}

/* Respawns the entity if it left the world or hit a hazard. Returns true if a player respawned. */
static bool end_movement(const ArenaSpec *spec, ArenaState *arena, Movement *movement) {
    work_add(MOVEMENT_WORK);
    Entity entity = movement->entity;
    movement->move = vec_sub(entity_capsule(spec, arena, entity).foot, movement->from.foot);
    movement->velocity = entity.type == ENTITY_PLAYER ? arena->players[entity.index].mover.velocity
                                                      : arena->bodies[entity.index].velocity;
    if (!needs_respawn(spec, movement)) return false;
    arena_spawn(spec, arena, entity);
    *movement = (Movement){.entity = entity, .from = entity_capsule(spec, arena, entity)};
    arena->progress.respawns += entity.type == ENTITY_PLAYER;
    return entity.type == ENTITY_PLAYER;
}

static bool counts_for(const Piece *piece, const Movement *movement) {
    bool counts =
        piece->by == BY_ANY || (piece->by == BY_PLAYER) == (movement->entity.type == ENTITY_PLAYER);
    work_add(counts ? TEST_WORK : FILTER_WORK);
    return counts;
}

static bool is_on(const Piece *disc, Vec3 at) {
    Vec3 apart = vec_sub(at, disc->at);
    return fabs(apart.y) <= RESTING_HEIGHT && vec_length(vec_xz(apart)) <= disc->radius;
}

static bool passes_over(const Piece *disc, const Movement *movement) {
    double square = vec_dot(movement->move, movement->move);
    double fraction =
        square > 0 ? vec_dot(vec_sub(disc->at, movement->from.foot), movement->move) / square : 0;
    return is_on(disc, vec_lerp(movement->from.foot, end_of(movement), fraction));
}

static bool satisfies_pad(const Piece *pad, const Movement *movement) {
    if (pad->needs == PAD_TOUCH) return passes_over(pad, movement);
    return is_on(pad, end_of(movement)) &&
           (pad->needs == PAD_STAY || vec_length(movement->velocity) < STOPPED_SPEED);
}

static bool presses_plate(const Piece *plate, const Movement *movement) {
    return is_on(plate, end_of(movement));
}

static bool collects_gem(const Piece *gem, const Movement *movement) {
    Aabb region = sweep_aabb(movement->from, movement->move);
    if (!aabb_overlaps(&gem->aabb, &region)) return false;
    Collider sphere = capsule_collider(sphere_at_foot(gem->at, gem->radius), 0);
    return sweep_overlaps(&sphere, movement->from, movement->move);
}

/* Sets the flag of each piece of one type, and returns true if any changed. */
static bool update_flags(const ArenaSpec *spec, PieceType type, const Movements *movements,
                         bool (*test)(const Piece *, const Movement *), bool *flags) {
    bool changed = false;
    for (size_t i = 0; i < arena_count(spec, type) && !work_is_over_limit(); i++) {
        const Piece *piece = &arena_pieces(spec, type)[i];
        bool holds =
            flags[i] && (type == PIECE_GEM || (type == PIECE_PAD && piece->needs == PAD_TOUCH));
        for (size_t j = 0; j < movements->count && !holds; j++)
            holds = counts_for(piece, &movements->items[j]) && test(piece, &movements->items[j]);
        changed |= holds != flags[i];
        flags[i] = holds;
    }
    return changed;
}

static void count_signal_sources(const ArenaSpec *spec, PieceType type, const bool *flags,
                                 uint32_t signal_id, size_t counts[2]) {
    work_add((uint64_t)SIGNAL_WORK * arena_count(spec, type));
    for (size_t i = 0; i < arena_count(spec, type); i++)
        if (arena_pieces(spec, type)[i].signal_id == signal_id) counts[flags[i]]++;
}

static bool is_signalled(const ArenaSpec *spec, const ArenaProgress *progress, const Piece *door) {
    size_t counts[2] = {0};
    count_signal_sources(spec, PIECE_PLATE, progress->plates, door->signal_id, counts);
    count_signal_sources(spec, PIECE_GEM, progress->gems, door->signal_id, counts);
    return door->needs == DOOR_NEEDS_ANY ? counts[true] > 0 : counts[false] == 0;
}

static bool is_doorway_clear(const ArenaSpec *spec, const ArenaState *arena, const Piece *door,
                             const Movements *movements) {
    Collider box = box_collider(&door->box, 0);
    for (const Movement *movement = movements->items;
         movement < movements->items + movements->count; movement++) {
        Collider shape = entity_collider(spec, arena, movement->entity);
        if (collider_separation(&box, &shape).distance < 0) return false;
    }
    return true;
}

static bool update_door(const ArenaSpec *spec, ArenaState *arena, size_t index,
                        const Movements *movements) {
    const Piece *piece = &arena_pieces(spec, PIECE_DOOR)[index];
    Door *door = &arena->progress.doors[index], before = *door;
    uint32_t tick = arena->tick;
    if (is_signalled(spec, &arena->progress, piece)) {
        if (tick >= door->closes_at) door->opens_at = tick + DOOR_DELAY_TICKS;
        door->closes_at = DOOR_HELD_OPEN;
    } else if (door->closes_at == DOOR_HELD_OPEN) {
        door->closes_at = tick + (uint32_t)round_half_up(piece->linger * TICKS_PER_SECOND);
    } else if (door->closes_at == tick + 1 && door_is_open(door, tick) &&
               !is_doorway_clear(spec, arena, piece, movements)) {
        door->closes_at += DOOR_DELAY_TICKS;
    }
    return door->opens_at != before.opens_at || door->closes_at != before.closes_at ||
           door_is_open(door, tick) != door_is_open(door, tick - 1);
}

static bool all_are_set(const bool *flags, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!flags[i]) return false;
    return true;
}

bool arena_step(const ArenaSpec *spec, ArenaState *arena) {
    Movements movements;
    begin_movements(spec, arena, &movements);
    physics_step(spec, arena, EVERY_SEAT);
    for (size_t seat = 0; seat < MAX_MOVERS; seat++) arena->players[seat].mover.input.jump = false;

    ArenaProgress *progress = &arena->progress;
    bool changed = false;
    for (size_t i = 0; i < movements.count && !work_is_over_limit(); i++)
        changed |= end_movement(spec, arena, &movements.items[i]);
    changed |= update_flags(spec, PIECE_GEM, &movements, collects_gem, progress->gems);
    changed |= update_flags(spec, PIECE_PAD, &movements, satisfies_pad, progress->pads);
    changed |= update_flags(spec, PIECE_PLATE, &movements, presses_plate, progress->plates);
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR) && !work_is_over_limit(); i++)
        changed |= update_door(spec, arena, i, &movements);
    progress->is_won = arena_has_goal(spec) &&
                       all_are_set(progress->gems, arena_count(spec, PIECE_GEM)) &&
                       all_are_set(progress->pads, arena_count(spec, PIECE_PAD));
    return changed;
}

bool arena_is_busy(const ArenaState *arena) {
    for (const Player *player = arena->players; player < arena->players + MAX_MOVERS; player++)
        if (player->is_present && !mover_is_still(&player->mover)) return true;
    for (size_t i = 0; i < MAX_LOOSE_BODIES; i++)
        if (!vec_is_zero(arena->bodies[i].velocity) || arena->bodies[i].spin != 0) return true;
    return false;
}
