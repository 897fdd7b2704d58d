#include "tests/unit/support/arenas.h"

#include <stdarg.h>

static Game with_players(Game game, uint32_t players) {
    for (uint32_t seat = 0; seat < players; seat++) sit(&game, seat);
    return game;
}

Game arena_for(uint32_t players, const char *text, ...) {
    Buffer file = {0};
    va_list values;
    va_start(values, text);
    buffer_vprintf(&file, text, values);
    va_end(values);
    Game game = game_of_text(buffer_text(&file));
    buffer_free(&file);
    return with_players(game, players);
}

Game shipped_arena_for(uint32_t players, const char *id) {
    return with_players(game_of_shipped(id), players);
}

static void act(Game *game, uint32_t seat, Message action) {
    Error err;
    assert_int_equal(game_apply(game, seat, &action, &err), ACTION_ACCEPTED);
}

void sit(Game *game, uint32_t seat) {
    act(game, seat, (Message){.type = MSG_SIT});
}

void stand(Game *game, uint32_t seat) {
    act(game, seat, (Message){.type = MSG_STAND});
}

void steer(Game *game, uint32_t seat, double x, double z) {
    game_set_input(game, seat, input_quantize(x, z, 0, 0));
}

void run(Game *game, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) game_step(game);
}

void go(Game *game, double x, double z, uint32_t ticks) {
    steer(game, 0, x, z);
    run(game, ticks);
}

ArenaState *arena_in(const Game *game) {
    return game->state;
}

Mover *mover_in(const Game *game, uint32_t seat) {
    return &arena_in(game)->players[seat].mover;
}

Body *body_in(const Game *game, size_t index) {
    return &arena_in(game)->bodies[index];
}

ArenaProgress *progress_in(const Game *game) {
    return &arena_in(game)->progress;
}

const Piece *piece_in(const Game *game, PieceType type, size_t index) {
    assert_true(index < arena_count(game->scene->spec, type));
    return &arena_pieces(game->scene->spec, type)[index];
}

bool is_open(const Game *game, size_t door) {
    return door_is_open(&progress_in(game)->doors[door], arena_in(game)->tick);
}

void append_row(Buffer *text, const char *key, size_t count, Vec3 first, double step,
                const char *other_keys) {
    buffer_printf(text, ",'%s':[", key);
    for (size_t i = 0; i < count; i++)
        buffer_printf(text, "{'at':[%g,%g,%g]%s},", first.x + step * (double)i, first.y, first.z,
                      other_keys);
    buffer_append_text(text, "]");
}
