#include "client/core/recorder.h"

#include "client/core/os/old_copy.h"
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

static bool write_file(const char *path, const char *mode, Bytes content, Error *err) {
    FILE *file = fopen(path, mode);
    bool written = file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1);
    if (file && fclose(file) != 0) written = false;
    return written || error_set(err, REASON_SYSTEM, "The recording cannot be saved as %s: %s.",
                                path, strerror(errno));
}

bool recorder_start(Recorder *recorder, const char *path, Error *err) {
    if (!write_file(path, "ab", (Bytes){0}, err)) return false;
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

static uint64_t scene_id_hash(const Scene *scene) {
    return hash_bytes(bytes_of_text(scene->id));
}

/* Only this run's own attempts are replaced without a copy, and a win only by another win of the
 * same scene or of an edit of it. */
static bool may_discard_file(const Recorder *recorder, bool is_won) {
    const SavedAttempt *saved = &recorder->saved;
    return (!saved->is_won || (is_won && saved->scene_id == scene_id_hash(recorder->scene))) &&
           file_is_unchanged(recorder->path, saved->size, saved->hash);
}

static void save(Recorder *recorder, const EventListener *listener) {
    RecordedLog *log = &recorder->log;
    if (!recorder->scene || recorder->is_saved || !log->has_moves) return;
    Bytes whole = {log->bytes.data, log->whole_size};
    uint32_t last_tick = log->last_tick > recorder->tick ? log->last_tick : recorder->tick;
    uint64_t scene = hash_bytes(buffer_bytes(&recorder->scene->canonical));
    bool is_won = recorder->status == STATUS_WON;
    if (recorder->saved.is_won && scene == recorder->saved.scene && !is_won) return;
    Buffer script = {0};
    Error err, notice = {0};
    bool saved =
        (script_from_log(recorder->scene, whole, last_tick, &script) ||
         error_set(&err, REASON_MALFORMED, "The server's log cannot be made into a recording.")) &&
        (may_discard_file(recorder, is_won) ||
         old_copy_make(recorder->path, buffer_bytes(&script), &notice, &err)) &&
        write_file(recorder->path, "wb", buffer_bytes(&script), &err);
    if (saved)
        recorder->saved = (SavedAttempt){is_won, scene, scene_id_hash(recorder->scene), script.size,
                                         hash_bytes(buffer_bytes(&script))};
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
    recorder->tick = server_tick;
    if (game->status > STATUS_PAUSED && recorder->log.bytes_saved < MAX_EARLY_SAVE_BYTES)
        save(recorder, listener);
}

void recorder_stop(Recorder *recorder, const EventListener *listener) {
    end_attempt(recorder, listener);
    *recorder = (Recorder){0};
}
