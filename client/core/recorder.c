#include "client/core/recorder.h"

#include "client/core/os/old_copy.h"
#include "client/core/os/os_posix.h"
#include "common/game/action_log.h"
#include "common/math/hash.h"
#include "common/replay/replay.h"
#include "common/replay/script.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* A well-behaved server stops its log before either limit. */
enum { MAX_LOG = MAX_REPLAY_LOG + (1 << 20), MAX_ENTRIES = 1 << 20 };

/* Each save converts the whole log. After this many bytes, it is saved only when the attempt
 * ends. */
enum { MAX_EARLY_SAVE_BYTES = 16 << 20 };

/* The server decides when the scene changes, so it must not be able to fill the disk with copies.
 */
enum { MAX_COPIES = 256, MAX_COPIED_BYTES = 256 << 20 };

bool recorder_start(Recorder *recorder, const char *path, Error *err) {
    FILE *file = fopen(path, "ab");
    if (!file || fclose(file) != 0)
        return error_set(err, REASON_SYSTEM, "The recording cannot be saved as %s: %s.", path,
                         strerror(errno));
    recorder->path = path;
    return true;
}

/* A restart logs the tuning that it keeps at tick 0, which is not a player's move. */
static bool is_move(const LogEntry *entry) {
    MessageType type = entry->action.type;
    return type != MSG_CHECK && type != MSG_SIT && type != MSG_STAND &&
           (type != MSG_TUNE || entry->tick > 0);
}

/* The log may stop part of the way through an entry. */
static void read_new_entries(Recorder *recorder) {
    RecordedLog *log = &recorder->log;
    Bytes rest = bytes_after(buffer_bytes(&log->bytes), log->whole_size);
    for (LogEntry entry; rest.size > 0 && action_log_read(&rest, &entry); log->entries++) {
        log->whole_size = log->bytes.size - rest.size;
        if (entry.tick > log->last_tick) log->last_tick = entry.tick;
        log->has_moves |= is_move(&entry);
    }
}

static bool is_worse(AttemptScore a, AttemptScore b) {
    return a.cost != b.cost ? a.cost > b.cost : a.ticks > b.ticks;
}

/* Describes the current attempt, apart from its size and hash. */
static SavedAttempt describe_attempt(const Recorder *recorder) {
    const SavedAttempt *saved = &recorder->saved;
    SavedAttempt attempt = {.is_won = recorder->status == STATUS_WON,
                            .scene = hash_bytes(buffer_bytes(&recorder->scene->canonical)),
                            .scene_id = hash_bytes(bytes_of_text(recorder->scene->id))};
    bool is_beaten =
        saved->is_won && saved->scene == attempt.scene && is_worse(recorder->score, saved->best);
    attempt.is_best = attempt.is_won && !is_beaten;
    attempt.best = is_beaten ? saved->best : recorder->score;
    return attempt;
}

/* An edit of a scene keeps its id, so a win of the edited scene counts as the best. */
static bool needs_no_copy(const Recorder *recorder, const SavedAttempt *next) {
    const SavedAttempt *saved = &recorder->saved;
    return saved->scene_id == next->scene_id && (!saved->is_best || next->is_best) &&
           file_is_unchanged(recorder->path, saved->size, saved->hash);
}

static bool keep_copy(Recorder *recorder, Bytes script, Error *notice, Error *err) {
    size_t bytes = recorder->copied_bytes + recorder->saved.size;
    if (recorder->copies == MAX_COPIES || bytes > MAX_COPIED_BYTES)
        return error_set(err, REASON_NOT_RECORDED,
                         "This attempt was not saved, because one run keeps at most %d copies of "
                         "its recording, or %d MiB. Start again to record more.",
                         MAX_COPIES, MAX_COPIED_BYTES >> 20);
    if (!old_copy_make(recorder->path, script, notice, err)) return false;
    if (notice->message[0]) {
        recorder->copies++;
        recorder->copied_bytes = bytes;
    }
    return true;
}

static bool write_attempt(Recorder *recorder, SavedAttempt attempt, Bytes script, Error *notice,
                          Error *err) {
    if (!needs_no_copy(recorder, &attempt) && !keep_copy(recorder, script, notice, err))
        return false;
    Error cause;
    if (!os_save_file(recorder->path, script, &cause))
        return error_set(err, REASON_SYSTEM, "The recording cannot be saved as %s. %s",
                         recorder->path, cause.message);
    attempt.size = script.size;
    attempt.hash = hash_bytes(script);
    recorder->saved = attempt;
    return true;
}

static void save(Recorder *recorder, const EventListener *listener) {
    RecordedLog *log = &recorder->log;
    if (!recorder->scene || recorder->is_saved || !log->has_moves) return;
    Bytes whole = {log->bytes.data, log->whole_size};
    uint32_t last_tick = log->last_tick > recorder->tick ? log->last_tick : recorder->tick;
    SavedAttempt attempt = describe_attempt(recorder);
    if (recorder->saved.is_won && attempt.scene == recorder->saved.scene && !attempt.is_won) return;
    Buffer script = {0};
    Error err, notice = {0};
    bool saved =
        (script_from_log(recorder->scene, whole, last_tick, &script) ||
         error_set(&err, REASON_MALFORMED, "The server's log cannot be made into a recording.")) &&
        write_attempt(recorder, attempt, buffer_bytes(&script), &notice, &err);
    buffer_free(&script);
    recorder->is_saved = true;
    log->bytes_saved += whole.size;
    if (notice.message[0]) event_emit_notice(listener, &notice);
    if (!saved) event_emit_notice(listener, &err);
}

static void end_attempt(Recorder *recorder, const EventListener *listener) {
    save(recorder, listener);
    scene_release(recorder->scene);
    recorder->scene = NULL;
    recorder->tick = 0;
    buffer_free(&recorder->log.bytes);
    recorder->log = (RecordedLog){0};
}

void recorder_receive(Recorder *recorder, const Message *logged, const EventListener *listener) {
    if (!recorder->path) return;
    if (logged->logged.offset == 0) end_attempt(recorder, listener);
    RecordedLog *log = &recorder->log;
    if (logged->logged.offset != log->bytes.size || log->is_full) return;
    recorder->epoch = logged->logged.epoch;
    recorder->is_saved = false;
    buffer_append(&log->bytes, logged->logged.entries);
    read_new_entries(recorder);
    log->is_full = log->bytes.size > MAX_LOG || log->entries > MAX_ENTRIES;
    if (!log->is_full) return;
    Error err;
    error_set(&err, REASON_NOT_RECORDED,
              "The server's log is longer than a game can be, so the recording stops here.");
    event_emit_notice(listener, &err);
}

void recorder_update(Recorder *recorder, const ClientRoom *room, uint32_t server_tick,
                     const EventListener *listener) {
    const ClientGame *game = client_room_game(room);
    if (!recorder->path || game->epoch != recorder->epoch) return;
    if (!recorder->scene) recorder->scene = scene_retain(room->scene);
    recorder->status = game->status;
    const Scene *scene = room->scene;
    bool has_cost = game->status == STATUS_WON && scene->kind->score;
    recorder->score = (AttemptScore){
        has_cost ? scene->kind->score(scene->spec, game->state).cost : 0, game->ticks_played};
    recorder->tick = server_tick;
    if (game->status > STATUS_PAUSED && recorder->log.bytes_saved < MAX_EARLY_SAVE_BYTES)
        save(recorder, listener);
}

void recorder_stop(Recorder *recorder, const EventListener *listener) {
    end_attempt(recorder, listener);
    *recorder = (Recorder){0};
}
