#include "common/replay/rerun.h"

#include "common/replay/log.h"

static void step_to(Game *game, uint32_t tick) {
    while (game->tick < tick && game_status(game) == STATUS_PLAYING) game_step(game);
}

bool rerun_log(Game *game, Bytes log, uint32_t tick, Refusal *why) {
    while (log.size > 0) {
        LogEntry entry;
        if (!log_read(&log, &entry) || entry.tick < game->tick ||
            entry.seat >= game->scene->players)
            return refuse(why, REASON_MALFORMED, "The log is damaged after tick %u.", game->tick);
        if (entry.tick > tick) break;
        step_to(game, entry.tick);
        if (game_apply(game, entry.seat, &entry.action, why) == VERDICT_REFUSED) return false;
    }
    step_to(game, tick);
    return true;
}
