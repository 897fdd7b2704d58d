#include "common/replay/rerun.h"

#include "common/game/action_log.h"

static void step_to(Game *game, uint32_t tick) {
    while (game->tick < tick && game_status(game) == STATUS_PLAYING) game_step(game);
}

bool game_run_log(Game *game, Bytes *log, uint32_t tick, Error *err) {
    for (Bytes rest = *log; rest.size > 0; *log = rest) {
        LogEntry entry;
        bool is_read = action_log_read(&rest, &entry) && entry.seat < game->scene->players;
        if (is_read && entry.tick > tick) break;
        if (is_read) step_to(game, entry.tick);
        /* An entry's tick may be neither past nor beyond the end of the game. */
        if (!is_read || entry.tick != game->tick)
            return error_set(err, REASON_MALFORMED, "The log is damaged after tick %u.",
                             game->tick);
        if (game_apply(game, entry.seat, &entry.action, err) == ACTION_REFUSED) return false;
    }
    step_to(game, tick);
    return true;
}
