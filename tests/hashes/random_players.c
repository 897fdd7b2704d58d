/* C leaves the order of arguments and initialisers open, so each roll has a statement of its own.
 */
#include "tests/hashes/random_players.h"

#include "common/kinds/arena/arena.h"
#include "common/kinds/arena/kind.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/puzzle.h"

enum { MOST_PLAYERS = 6, MOST_TRIES = 32, TICKS_PER_ERRAND = 200 };

static bool one_in(Dice *dice, uint32_t chances) {
    return dice_roll(dice, chances) == 0;
}

/* A refusal is as good a part of the game as any. */
static void attempt(Game *game, uint32_t seat, Message action) {
    Refusal why;
    game_apply(game, seat, &action, &why);
}

static void tune(Game *game, uint32_t seat, Dice *dice) {
    const ParameterTable *table = scene_tuning(game->scene, game->state).table;
    if (!table) return;
    const Parameter *row = &table->rows[dice_roll(dice, (uint32_t)table->count)];
    double value = row->is_switch ? dice_roll(dice, 2) : dice_between(dice, row->least, row->most);
    /* Going back to the author's values keeps most of the game like a real one. */
    attempt(game, seat, (Message){MSG_TUNE, .tune = {one_in(dice, 3) ? "" : row->name, value}});
}

static double axis(Dice *dice) {
    return one_in(dice, 2) ? (double)dice_roll(dice, 3) - 1 : dice_between(dice, -1, 1);
}

/* A body or a solid, which is the same for some seconds on end. */
static Vec3 errand(const Game *game, uint32_t seat) {
    const ArenaSpec *spec = game->scene->spec;
    Dice dice = {1 + (uint64_t)(game->tick / TICKS_PER_ERRAND) * MOST_PLAYERS + seat};
    uint32_t bodies = arena_count(spec, PIECE_BODY), solids = arena_count(spec, PIECE_SOLID);
    if (bodies > 0 && one_in(&dice, 3))
        return ((const Arena *)game->state)->bodies[dice_roll(&dice, bodies)].position;
    return solids > 0 ? arena_pieces(spec, PIECE_SOLID)[dice_roll(&dice, solids)].at : VEC_ZERO;
}

/* Left to wander, walkers would seldom meet anything, and would be mostly in the air. */
static void walk(Game *game, uint32_t seat, Dice *dice) {
    const Mover *mover = &((const Arena *)game->state)->players[seat].mover;
    Steering steering = mover->held;
    if (one_in(dice, 10)) {
        Vec3 way = vec_sub(errand(game, seat), mover->position);
        bool strays = one_in(dice, 5);
        double x = strays ? axis(dice) : 0;
        double z = strays ? axis(dice) : 1;
        double yaw = arctangent(way.x, way.z) + dice_between(dice, -20, 20);
        steering = steering_from(x, z, yaw, dice_between(dice, -90, 90));
        steering.run = one_in(dice, 3);
    }
    steering.jump = one_in(dice, 150);
    game_steer(game, seat, steering);
}

static bool has_walkers(const Scene *scene) {
    return scene->kind == &arena_kind &&
           controller_walks(((const ArenaSpec *)scene->spec)->controller);
}

static void steer(Game *game, uint32_t seat, Dice *dice) {
    Steering steering = game->scene->kind->steered->held(game->state, seat);
    if (one_in(dice, 25)) {
        double x = axis(dice);
        double z = axis(dice);
        double yaw = dice_between(dice, 0, 360);
        steering = steering_from(x, z, yaw, dice_between(dice, -90, 90));
        steering.run = one_in(dice, 2);
    }
    steering.jump = one_in(dice, 40);
    game_steer(game, seat, steering);
}

static Message crossing_move(const Puzzle *puzzle, Dice *dice, uint8_t *load) {
    uint32_t role = dice_roll(dice, puzzle->role_count);
    uint32_t to = dice_roll(dice, LANDING_COUNT + 1);
    load[role]++;
    if (one_in(dice, 2)) load[dice_roll(dice, puzzle->role_count)]++;
    const Message moves[] = {{MSG_BOARD, .board = {role, 0}},
                             {MSG_LAND, .land = {role, 0}},
                             {MSG_SAIL, .sail = {to}},
                             {MSG_CROSS, .cross = {to, {load, puzzle->role_count}}}};
    return moves[dice_roll(dice, COUNT_OF(moves))];
}

static Message motion_action(Dice *dice) {
    double a = dice_between(dice, -1, 1);
    double b = dice_between(dice, -1, 1);
    double c = dice_between(dice, -1, 1);
    uint32_t ticks = 1 + dice_roll(dice, 100);
    uint32_t node = dice_roll(dice, 4);
    uint32_t part = dice_roll(dice, 4);
    uint32_t along = dice_roll(dice, 4);
    bool relative = one_in(dice, 2);
    const Message actions[] = {
        {MSG_LAUNCH, .launch = {12 + 8 * a, 45 + 40 * b, 90 * c}},
        {MSG_PUSH, .push = {10 + 20 * a, ticks}},
        {MSG_TRANSFORM, .transform = {node, part, 1.5 + a, 1.5 + b, 1.5 + c, along, relative}},
    };
    return actions[dice_roll(dice, COUNT_OF(actions))];
}

static void act(Game *game, uint32_t seat, Dice *dice) {
    const Scene *scene = game->scene;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        uint8_t load[MAX_ROLES] = {0};
        Message action = scene->kind == &crossing_kind ? crossing_move(scene->spec, dice, load)
                                                       : motion_action(dice);
        Refusal why;
        if (!scene->kind->understands(scene->spec, &action, &why)) continue;
        attempt(game, seat, action);
        return;
    }
}

void antics_play(Game *game, Dice *dice) {
    const Scene *scene = game->scene;
    uint32_t players = scene->players < MOST_PLAYERS ? scene->players : MOST_PLAYERS;
    uint32_t first = dice_roll(dice, players);
    for (uint32_t turn = 0; turn < players; turn++) {
        uint32_t seat = (first + turn) % players;
        bool was_seated = game->seated[seat];
        if (one_in(dice, game->tick == 0 ? 2 : was_seated ? 1000 : 100))
            attempt(game, seat, (Message){.type = was_seated ? MSG_STAND : MSG_SIT});
        if (one_in(dice, 2000)) tune(game, seat, dice);
        if (!game->seated[seat]) continue;
        if (scene->kind->steered) (has_walkers(scene) ? walk : steer)(game, seat, dice);
        if (one_in(dice, 200)) act(game, seat, dice);
    }
}
