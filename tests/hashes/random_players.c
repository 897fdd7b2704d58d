/* C does not define the order in which arguments and initialisers are evaluated, so each random
 * number is drawn in a statement of its own. */
#include "tests/hashes/random_players.h"

#include "common/kinds/arena/arena.h"
#include "common/kinds/arena/kind.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/model/spec.h"

enum { MAX_PLAYERS = 6, MAX_TRIES = 32, TICKS_PER_DESTINATION = 200 };

static bool one_in(Rng *rng, uint32_t chances) {
    return rng_below(rng, chances) == 0;
}

/* Ignores the result, because refused actions are part of the test. */
static void try_action(Game *game, uint32_t seat, Message action) {
    Error err;
    game_apply(game, seat, &action, &err);
}

static void tune(Game *game, uint32_t seat, Rng *rng) {
    const ParameterTable *table = scene_tuning(game->scene, game->state).table;
    if (!table) return;
    const Parameter *row = &table->rows[rng_below(rng, (uint32_t)table->count)];
    double value = row->is_switch ? rng_below(rng, 2) : rng_between(rng, row->min, row->max);
    /* Restoring the author's values now and then keeps most of the game realistic. */
    try_action(game, seat, (Message){MSG_TUNE, .tune = {one_in(rng, 3) ? "" : row->name, value}});
}

static double axis(Rng *rng) {
    return one_in(rng, 2) ? (double)rng_below(rng, 3) - 1 : rng_between(rng, -1, 1);
}

/* Returns the position of a body or a solid, and chooses the same one for several seconds. */
static Vec3 destination(const Game *game, uint32_t seat) {
    const ArenaSpec *spec = game->scene->spec;
    Rng rng = {1 + (uint64_t)(game->tick / TICKS_PER_DESTINATION) * MAX_PLAYERS + seat};
    uint32_t bodies = arena_count(spec, PIECE_BODY), solids = arena_count(spec, PIECE_SOLID);
    if (bodies > 0 && one_in(&rng, 3))
        return ((const ArenaState *)game->state)->bodies[rng_below(&rng, bodies)].position;
    return solids > 0 ? arena_pieces(spec, PIECE_SOLID)[rng_below(&rng, solids)].at : VEC_ZERO;
}

/* Heads for a destination. Walkers with random input would seldom hit anything, and would spend
 * most of their time in the air. */
static void walk(Game *game, uint32_t seat, Rng *rng) {
    const Mover *mover = &((const ArenaState *)game->state)->players[seat].mover;
    PlayerInput input = mover->input;
    if (one_in(rng, 10)) {
        Vec3 direction = vec_sub(destination(game, seat), mover->position);
        bool strays = one_in(rng, 5);
        double x = strays ? axis(rng) : 0;
        double z = strays ? axis(rng) : 1;
        double yaw = atan2_deg(direction.x, direction.z) + rng_between(rng, -20, 20);
        input = input_quantize(x, z, yaw, rng_between(rng, -90, 90));
        input.run = one_in(rng, 3);
    }
    input.jump = one_in(rng, 150);
    game_set_input(game, seat, input);
}

static bool has_walkers(const Scene *scene) {
    return scene->kind == &arena_kind &&
           controller_walks(((const ArenaSpec *)scene->spec)->controller);
}

static void move_at_random(Game *game, uint32_t seat, Rng *rng) {
    PlayerInput input = game->scene->kind->realtime->current_input(game->state, seat);
    if (one_in(rng, 25)) {
        double x = axis(rng);
        double z = axis(rng);
        double yaw = rng_between(rng, 0, 360);
        input = input_quantize(x, z, yaw, rng_between(rng, -90, 90));
        input.run = one_in(rng, 2);
    }
    input.jump = one_in(rng, 40);
    game_set_input(game, seat, input);
}

static Message crossing_move(const CrossingSpec *puzzle, Rng *rng, uint8_t *load) {
    uint32_t role = rng_below(rng, puzzle->role_count);
    uint32_t to = rng_below(rng, LANDING_COUNT + 1);
    load[role]++;
    if (one_in(rng, 2)) load[rng_below(rng, puzzle->role_count)]++;
    const Message moves[] = {{MSG_BOARD, .board = {role, 0}},
                             {MSG_LAND, .land = {role, 0}},
                             {MSG_SAIL, .sail = {to}},
                             {MSG_CROSS, .cross = {to, {load, puzzle->role_count}}}};
    return moves[rng_below(rng, COUNT_OF(moves))];
}

static Message motion_action(Rng *rng) {
    double a = rng_between(rng, -1, 1);
    double b = rng_between(rng, -1, 1);
    double c = rng_between(rng, -1, 1);
    uint32_t ticks = 1 + rng_below(rng, 100);
    uint32_t node = rng_below(rng, 4);
    uint32_t part = rng_below(rng, 4);
    uint32_t along = rng_below(rng, 4);
    bool relative = one_in(rng, 2);
    const Message actions[] = {
        {MSG_LAUNCH, .launch = {12 + 8 * a, 45 + 40 * b, 90 * c}},
        {MSG_PUSH, .push = {10 + 20 * a, ticks}},
        {MSG_TRANSFORM, .transform = {node, part, 1.5 + a, 1.5 + b, 1.5 + c, along, relative}},
    };
    return actions[rng_below(rng, COUNT_OF(actions))];
}

static void act(Game *game, uint32_t seat, Rng *rng) {
    const Scene *scene = game->scene;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        uint8_t load[MAX_ROLES] = {0};
        Message action = scene->kind == &crossing_kind ? crossing_move(scene->spec, rng, load)
                                                       : motion_action(rng);
        Error err;
        if (!scene->kind->check_action(scene->spec, &action, &err)) continue;
        try_action(game, seat, action);
        return;
    }
}

void random_players_act(Game *game, Rng *rng) {
    const Scene *scene = game->scene;
    uint32_t players = scene->players < MAX_PLAYERS ? scene->players : MAX_PLAYERS;
    uint32_t first = rng_below(rng, players);
    for (uint32_t turn = 0; turn < players; turn++) {
        uint32_t seat = (first + turn) % players;
        bool was_seated = game->seated[seat];
        if (one_in(rng, game->tick == 0 ? 2 : was_seated ? 1000 : 100))
            try_action(game, seat, (Message){.type = was_seated ? MSG_STAND : MSG_SIT});
        if (one_in(rng, 2000)) tune(game, seat, rng);
        if (!game->seated[seat]) continue;
        if (scene->kind->realtime) (has_walkers(scene) ? walk : move_at_random)(game, seat, rng);
        if (one_in(rng, 200)) act(game, seat, rng);
    }
}
