#include "client/core/recorder.h"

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

static void emit_notice(const Error *err, const EventListener *listener) {
    event_emit(listener,
               (Event){EVENT_NEWS, .topic = "notice", .name = err->reason, .text = err->message});
}

static void save(Recorder *recorder, const EventListener *listener) {
    RecordedLog *log = &recorder->log;
    if (!recorder->scene || recorder->is_saved || !log->has_moves) return;
    Bytes whole = {log->bytes.data, log->whole_size};
    uint32_t last_tick = log->last_tick > recorder->tick ? log->last_tick : recorder->tick;
    uint64_t scene = hash_bytes(buffer_bytes(&recorder->scene->canonical));
    bool is_won = recorder->status == STATUS_WON;
    if (recorder->holds_a_win && scene == recorder->saved_scene && !is_won) return;
    Buffer script = {0};
    Error err;
    bool saved =
        (script_from_log(recorder->scene, whole, last_tick, &script) ||
         error_set(&err, REASON_MALFORMED, "The server's log cannot be made into a recording.")) &&
        write_file(recorder->path, "wb", buffer_bytes(&script), &err);
    buffer_free(&script);
    recorder->is_saved = true;
    recorder->holds_a_win = saved && is_won;
    recorder->saved_scene = scene;
    log->bytes_saved += whole.size;
    if (!saved) emit_notice(&err, listener);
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
    emit_notice(&err, listener);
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
