#include "common/kinds/arena/kind.h"

#include "common/base/utf8.h"
#include "common/kinds/arena/physics.h"
#include "common/kinds/arena/rules.h"
#include "common/kinds/arena/spec.h"
#include "common/kinds/arena/text.h"
#include "common/math/units.h"

#include <stdio.h>

/* A body within this distance of a player is predicted along with that player. */
static const double PREDICTION_RADIUS = 3;
static const double GROUND_PROBE_DISTANCE = 0.1;

static void stream_view(const void *spec, void *state, Stream *stream) {
    ArenaState *arena = state;
    ArenaProgress *progress = &arena->progress;
    stream_uint(stream, &arena->tick, 0, UINT32_MAX);
    stream_flag(stream, &progress->is_won);
    stream_uint(stream, &progress->respawns, 0, UINT32_MAX);
    stream_flags(stream, progress->gems, arena_count(spec, PIECE_GEM));
    stream_flags(stream, progress->pads, arena_count(spec, PIECE_PAD));
    stream_flags(stream, progress->plates, arena_count(spec, PIECE_PLATE));
    for (size_t i = 0; i < arena_count(spec, PIECE_DOOR); i++) {
        stream_uint(stream, &progress->doors[i].opens_at, 0, UINT32_MAX);
        stream_uint(stream, &progress->doors[i].closes_at, 0, UINT32_MAX);
    }
}

static void stream_teleports(Stream *stream, uint8_t *teleports) {
    uint32_t count = *teleports;
    stream_uint(stream, &count, 0, TELEPORT_COUNT_WRAP - 1);
    *teleports = (uint8_t)count;
}

static void stream_mover(const ArenaSpec *spec, Mover *mover, Stream *stream) {
    mover_stream(stream, mover);
    if (controller_walks(spec->controller)) mover_stream_walker(stream, mover);
}

static void stream_state(const void *spec, void *state, Stream *stream) {
    ArenaState *arena = state;
    stream_view(spec, arena, stream);
    for (Player *player = arena->players; player < arena->players + MAX_MOVERS; player++) {
        stream_flag(stream, &player->is_present);
        stream_teleports(stream, &player->teleports);
        if (!player->is_present) continue;
        stream_mover(spec, &player->mover, stream);
        input_stream(stream, &player->mover.input, (PlayerInput){0});
    }
    for (Body *body = arena->bodies; body < arena->bodies + arena_count(spec, PIECE_BODY); body++) {
        stream_vector_pair(stream, &body->position, &body->velocity, MAX_COORDINATE);
        stream_flag(stream, &body->is_grounded);
        stream_flag(stream, &body->is_asleep);
        stream_teleports(stream, &body->teleports);
        stream_uint(stream, &body->ticks_blocked, 0, MAX_TICKS_BLOCKED);
        if (arena_pieces(spec, PIECE_BODY)[body - arena->bodies].is_crate)
            stream_reals(stream, (double *[]){&body->yaw, &body->spin}, 2, MAX_BODY_SPIN);
    }
}

static size_t report_bodies(const void *spec, const void *state, BodyInfo *bodies) {
    const ArenaState *arena = state;
    BodyInfo *next = bodies;
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) {
        const Mover *mover = &arena->players[seat].mover;
        if (!arena->players[seat].is_present) continue;
        *next = (BodyInfo){"player", seat, mover->position, mover->velocity};
        if (seat > 0) snprintf(next->name, sizeof next->name, "player%u", seat);
        next++;
    }
    for (size_t i = 0; i < arena_count(spec, PIECE_BODY); i++, next++) {
        *next = (BodyInfo){"", NO_SEAT, arena->bodies[i].position, arena->bodies[i].velocity};
        text_copy(next->name, sizeof next->name, arena_pieces(spec, PIECE_BODY)[i].name);
    }
    return (size_t)(next - bodies);
}

static size_t pose_count(const void *spec) {
    return MAX_MOVERS + arena_count(spec, PIECE_BODY);
}

static Pose pose(const void *spec, const void *state, size_t index) {
    const ArenaState *arena = state;
    if (index >= MAX_MOVERS) {
        const Body *body = &arena->bodies[index - MAX_MOVERS];
        return (Pose){true,           body->is_grounded, body->teleports,   body->position,
                      body->velocity, body->yaw,         .spin = body->spin};
    }
    const Player *player = &arena->players[index];
    const Mover *mover = &player->mover;
    if (!player->is_present) return (Pose){0};
    PlayerInput view =
        controller_walks(((const ArenaSpec *)spec)->controller) ? mover->input : (PlayerInput){0};
    return (Pose){true,
                  !mover->is_airborne,
                  player->teleports,
                  mover->position,
                  mover->velocity,
                  input_yaw(view),
                  .pitch = input_pitch(view)};
}

static void set_pose(const void *spec, void *state, size_t index, const Pose *given) {
    (void)spec;
    ArenaState *arena = state;
    if (index >= MAX_MOVERS) {
        bool seems_asleep = given->is_grounded && vec_is_zero(given->velocity) && given->spin == 0;
        arena->bodies[index - MAX_MOVERS] =
            (Body){given->position,  given->velocity,   given->is_grounded, seems_asleep,
                   given->teleports, .yaw = given->yaw, .spin = given->spin};
        return;
    }
    Mover mover = {
        .position = given->position,
        .velocity = given->velocity,
        .input = input_quantize(0, 0, given->yaw, given->pitch),
        .height = arena->values.height,
        .is_airborne = !given->is_grounded,
        .ground_height = given->position.y,
        .vertical_speed = given->is_grounded ? 0 : given->velocity.y,
        .yaw = given->yaw,
    };
    arena->players[index] = (Player){given->is_present, given->teleports, mover};
}

static PlayerInput current_input(const void *state, uint32_t seat) {
    return ((const ArenaState *)state)->players[seat].mover.input;
}

static void stream_own_mover(const void *spec, void *state, uint32_t seat, Stream *stream) {
    stream_mover(spec, &((ArenaState *)state)->players[seat].mover, stream);
}

static double radius_of(const ArenaSpec *spec, size_t index) {
    return index < MAX_MOVERS ? MOVER_RADIUS
                              : arena_pieces(spec, PIECE_BODY)[index - MAX_MOVERS].radius;
}

static void predict(const void *spec, void *state, uint32_t seat, PlayerInput input, uint32_t tick,
                    bool *predicted) {
    ArenaState *arena = state;
    Mover *mover = &arena->players[seat].mover;
    arena->tick = tick - 1;
    mover->input = input;
    physics_step(spec, arena, seat);
    predicted[seat] = true;
    for (size_t i = MAX_MOVERS; i < pose_count(spec); i++)
        predicted[i] |= vec_distance(arena->bodies[i - MAX_MOVERS].position, mover->position) <
                        PREDICTION_RADIUS + radius_of(spec, i);
}

static Vec3 ground_normal(const void *spec, size_t index, const Pose *given) {
    Hit hit;
    bool is_crate =
        index >= MAX_MOVERS && arena_pieces(spec, PIECE_BODY)[index - MAX_MOVERS].is_crate;
    Capsule shape =
        sphere_at_foot(given->position, is_crate ? GROUND_PROBE_DISTANCE : radius_of(spec, index));
    bool is_there = level_sweep(&((const ArenaSpec *)spec)->level, shape,
                                vec(0, -GROUND_PROBE_DISTANCE, 0), &hit);
    return is_there ? hit.normal : VEC_ZERO;
}

static const RealtimeKind realtime = {
    .pose_count = pose_count,
    .pose = pose,
    .set_pose = set_pose,
    .current_input = current_input,
    .stream_mover = stream_own_mover,
    .predict = predict,
    .ground_normal = ground_normal,
    .describe = arena_describe_seat,
};

static size_t memory_size(const void *spec) {
    return level_memory_size(&((const ArenaSpec *)spec)->level);
}

static void init_state(const void *spec, void *state) {
    arena_start(spec, state);
}

static bool check_action(const void *spec, const Message *action, Error *err) {
    (void)spec;
    return action->type == MSG_INPUT ||
           error_set(err, REASON_BAD_COMMAND, "In this scene, you steer.");
}

static ActionResult apply(const void *spec, void *state, uint32_t seat, Message *action,
                          Error *err) {
    (void)err;
    arena_apply(spec, state, seat, action);
    return ACTION_ACCEPTED;
}

static bool step(const void *spec, void *state) {
    return arena_step(spec, state);
}

static size_t used_state_size(const void *spec) {
    return offsetof(ArenaState, bodies) + arena_count(spec, PIECE_BODY) * sizeof(Body);
}

static Status status(const void *spec, const void *state) {
    (void)spec;
    return ((const ArenaState *)state)->progress.is_won ? STATUS_WON : STATUS_PLAYING;
}

static bool busy(const void *state) {
    return arena_is_busy(state);
}

static bool has_goal(const void *spec) {
    return arena_has_goal(spec);
}

static uint32_t min_players(const void *spec) {
    return ((const ArenaSpec *)spec)->needs_players;
}

static Score score(const void *spec, const void *state) {
    const ArenaProgress *progress = &((const ArenaState *)state)->progress;
    uint32_t gems = arena_count(spec, PIECE_GEM), pads = arena_count(spec, PIECE_PAD);
    uint32_t met = (uint32_t)(count_true(progress->gems, gems) + count_true(progress->pads, pads));
    return (Score){.percent = met > 0 ? 100 * met / (gems + pads) : 0};
}

static Tuning tuning(const void *spec, void *state) {
    const ArenaSpec *authored = spec;
    return (Tuning){&controller_parameters[authored->controller], &authored->values,
                    &((ArenaState *)state)->values};
}

const SceneKind arena_kind = {
    .name = "arena",
    .revision = ARENA_REVISION,
    .keys = arena_keys,
    .max_players = MAX_MOVERS,
    .load = arena_spec_load,
    .unload = arena_spec_destroy,
    .write = arena_spec_write,
    .check_playable = kind_always_playable,
    .memory_size = memory_size,
    .spec_at_revision = arena_spec_at_revision,
    .state_size = sizeof(ArenaState),
    .used_state_size = used_state_size,
    .init_state = init_state,
    .check_action = check_action,
    .apply = apply,
    .step = step,
    .status = status,
    .busy = busy,
    .stream_state = stream_state,
    .stream_view = stream_view,
    .text = &arena_text,
    .has_goal = has_goal,
    .min_players = min_players,
    .score = score,
    .tuning = tuning,
    .bodies = report_bodies,
    .realtime = &realtime,
    .schema = arena_schema,
};
