#include "server/room/tick/speed.h"

enum {
    TICK_MS = 1000 / TICKS_PER_SECOND,
    /* Each tick makes up for a little more than its length, so that rare skips do not add up. */
    RECOVERED_MS = TICK_MS + 1,
    /* One long stall of the server freezes the game, and does not slow it. */
    MAX_GAP_MS = 250,
    MAX_LAG_MS = 1000,
};

static void measure_game(Game *game, GameSpeed *speed, uint32_t tick_rate, uint64_t now_ms) {
    bool is_rate_low = tick_rate < TICKS_PER_SECOND;
    if (!game->started) {
        game->was_slowed = is_rate_low;
        return;
    }
    if (speed->measured_ms) {
        uint64_t gap_ms = now_ms - speed->measured_ms;
        speed->lag_ms += gap_ms < MAX_GAP_MS ? (uint32_t)gap_ms : MAX_GAP_MS;
        if (game->tick != speed->tick)
            speed->lag_ms -= speed->lag_ms < RECOVERED_MS ? speed->lag_ms : RECOVERED_MS;
    }
    speed->measured_ms = now_ms;
    speed->tick = game->tick;
    game->was_slowed |= is_rate_low || speed->lag_ms > MAX_LAG_MS;
}

void room_measure_speed(Room *room, uint32_t tick_rate, uint64_t now_ms) {
    bool is_running = room->present_count > 0 && !room_is_stopped(room);
    for (size_t i = 0; i < room->saved.games.count; i++) {
        Game *game = &room_game(room, i)->game;
        GameSpeed *speed = &room->live_games[i].speed;
        if (is_running && i < room->games_in_use && game_status(game) == STATUS_PLAYING)
            measure_game(game, speed, tick_rate, now_ms);
        else
            speed->measured_ms = 0;
    }
}
