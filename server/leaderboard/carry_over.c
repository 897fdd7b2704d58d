#include "server/leaderboard/carry_over.h"

#include "common/game/action_log.h"
#include "common/replay/replay.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"

#include <stdlib.h>

/* ---- On the checking thread ---- */

/* Returns false if the game ends before that tick. */
static bool step_to(Game *game, uint32_t tick, const atomic_bool *is_cancelled) {
    while (game->tick < tick && game_status(game) == STATUS_PLAYING && !*is_cancelled)
        game_step(game);
    return game->tick == tick;
}

/* The log's hashes are of the version that was played, so they are skipped. The stored replay is
 * left as it is, and goes on proving the win in that version. */
static bool wins_alike(Game *game, const Replay *replay, const atomic_bool *is_cancelled) {
    Error err;
    Bytes log = buffer_bytes(&replay->log);
    for (LogEntry entry; log.size > 0;) {
        if (!action_log_read(&log, &entry) || !step_to(game, entry.tick, is_cancelled))
            return false;
        if (entry.action.type == MSG_CHECK) continue;
        if (entry.seat >= game->scene->players) {
            /* The scene now has fewer seats, which matters only if this one did something. */
            if (entry.action.type == MSG_SIT || entry.action.type == MSG_STAND) continue;
            return false;
        }
        if (game_apply(game, entry.seat, &entry.action, &err) == ACTION_REFUSED) return false;
    }
    return step_to(game, replay->result.last_tick, is_cancelled) &&
           game_status(game) == STATUS_WON && game->ticks_played == replay->result.ticks_played &&
           game_score(game).cost == replay->result.cost;
}

/* Returns false if memory runs out. A replay that cannot be read does not pass. */
static bool check_win(RecordCheck *check, Scene *scene, const atomic_bool *is_cancelled) {
    Replay replay;
    Error err;
    if (!replay_read(buffer_bytes(&check->replay), &replay, &err)) return true;
    Game game;
    bool has_game = game_init(&game, scene, replay.started_as_practice);
    game.is_unlogged = true;
    check->has_passed =
        has_game && replay.scene->kind == scene->kind && wins_alike(&game, &replay, is_cancelled);
    game_free(&game);
    replay_free(&replay);
    return has_game;
}

/* Reference counts are not thread-safe, so the thread plays on a copy of the scene. The catalog may
 * have changed since the batch was read, and then the batch is dropped. */
static void check_batch(void *context) {
    CarryOver *carry = context;
    os_lower_thread_priority();
    const LeaderboardId *wanted = &carry->batch.leaderboard.id;
    ErrorList errors = {0};
    Scene *scene = scene_parse_at_revision(buffer_bytes(&carry->scene->canonical),
                                           SCENE_FROM_AUTHOR, wanted->revision, &errors);
    LeaderboardId id = scene ? leaderboard_id_of(scene) : (LeaderboardId){0};
    bool is_complete = scene && scene_digests_equal(&id.play, &wanted->play);
    for (size_t i = 0; is_complete && i < carry->batch.checks.count; i++)
        is_complete = check_win(&carry->batch.checks.items[i], scene, &carry->is_cancelled) &&
                      !carry->is_cancelled;
    scene_release(scene);
    buffer_free(&errors.lines);
    carry->is_complete = is_complete;
    carry->has_finished = true;
}

/* ---- On the database thread ---- */

static bool read_batch(DbJob *job, Db *db) {
    CarryOver *carry = (CarryOver *)job;
    return db_read_record_checks(db, carry->open, &carry->batch, &job->err);
}

static bool save_batch(DbJob *job, Db *db) {
    return db_save_record_checks(db, &((CarryOver *)job)->batch, &job->err);
}

/* ---- On the main thread ---- */

static void end_batch(CarryOver *carry, bool has_failed) {
    for (size_t i = 0; i < carry->batch.checks.count; i++)
        buffer_free(&carry->batch.checks.items[i].replay);
    free(carry->batch.checks.items);
    carry->batch = (RecordCheckBatch){0};
    scene_release(carry->scene);
    carry->scene = NULL;
    carry->phase = CARRY_IDLE;
    carry->has_failed |= has_failed;
}

static void log_results(const RecordCheckBatch *batch) {
    size_t passed = 0;
    for (size_t i = 0; i < batch->checks.count; i++) passed += batch->checks.items[i].has_passed;
    log_rate_limited(LOG_INFO, "scene \"%s\": carried over %zu of %zu wins from earlier versions",
                     batch->leaderboard.scene, passed, batch->checks.count);
}

static void finish_job(DbJob *job) {
    CarryOver *carry = (CarryOver *)job;
    if (!job->succeeded) {
        log_line(LOG_WARNING, "earlier records will be checked later, as %s", job->err.message);
    } else if (carry->phase == CARRY_SAVING) {
        log_results(&carry->batch);
        carry->saved_batches++;
        carry->open->needs_checks = true;
    } else if (carry->batch.checks.count > 0) {
        carry->phase = CARRY_READ;
        return;
    }
    end_batch(carry, !job->succeeded);
}

static void submit(CarryOver *carry, DbWorker *db, CarryPhase phase) {
    carry->phase = phase;
    carry->job =
        (DbJob){.run = phase == CARRY_READING ? read_batch : save_batch, .finish = finish_job};
    db_submit(db, &carry->job);
}

static void start_thread(CarryOver *carry, const Catalog *catalog) {
    Error err;
    carry->scene = catalog_open(catalog, bytes_of_text(carry->batch.leaderboard.scene), &err);
    carry->has_finished = false;
    if (carry->scene && uv_thread_create(&carry->thread, check_batch, carry) == 0)
        carry->phase = CARRY_CHECKING;
    else
        end_batch(carry, true);
}

void carry_over_poll(CarryOver *carry, DbWorker *db, OpenLeaderboards *open,
                     const Catalog *catalog) {
    if (carry->phase == CARRY_IDLE && atomic_exchange(&open->needs_checks, false)) {
        carry->open = open;
        submit(carry, db, CARRY_READING);
    } else if (carry->phase == CARRY_READ) {
        start_thread(carry, catalog);
    } else if (carry->phase == CARRY_CHECKING && carry->has_finished) {
        uv_thread_join(&carry->thread);
        if (carry->is_complete)
            submit(carry, db, CARRY_SAVING);
        else
            end_batch(carry, true);
    }
}

void carry_over_free(CarryOver *carry) {
    carry->is_cancelled = true;
    if (carry->phase == CARRY_CHECKING) uv_thread_join(&carry->thread);
    end_batch(carry, false);
}
