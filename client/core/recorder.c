#include "client/core/recorder.h"

#include "common/game/action_log.h"
#include "common/math/hash.h"
#include "common/replay/replay.h"
#include "common/replay/script.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* A server's own log stops before either. */
enum { LONGEST_LOG = LONGEST_REPLAY_LOG + (1 << 20), MOST_ENTRIES = 1 << 20 };

/* Each save goes through the whole log. After this many bytes, only the last one is made. */
enum { MOST_SAVED_EARLY = 16 << 20 };

static bool write_file(const char *path, const char *mode, Bytes content, Refusal *why) {
    FILE *file = fopen(path, mode);
    bool written = file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1);
    if (file && fclose(file) != 0) written = false;
    return written || refuse(why, REASON_SYSTEM, "The recording cannot be saved as %s: %s.", path,
                             strerror(errno));
}

bool recorder_start(Recorder *recorder, const char *path, Refusal *why) {
    if (!write_file(path, "ab", (Bytes){0}, why)) return false;
    recorder->path = path;
    return true;
}

/* A restart logs the tuning that it keeps, before anyone has done a thing. */
static bool is_move(const LogEntry *entry) {
    MessageType type = entry->action.type;
    return type != MSG_CHECK && type != MSG_SIT && type != MSG_STAND &&
           (type != MSG_TUNE || entry->tick > 0);
}

/* The log may stop part of the way through an entry. */
static void read_new_entries(Recorder *recorder) {
    RecordedLog *log = &recorder->log;
    Bytes rest = bytes_after(buffer_bytes(&log->bytes), log->whole_size);
    for (LogEntry entry; rest.size > 0 && log_read(&rest, &entry); log->entries++) {
        log->whole_size = log->bytes.size - rest.size;
        if (entry.tick > log->last_tick) log->last_tick = entry.tick;
        log->has_moves |= is_move(&entry);
    }
}

static void tell_of(const Refusal *why, const Listener *listener) {
    listener_tell(listener, (Event){EVENT_NEWS, .topic = "notice", .name = why->reason,
                                    .text = why->message});
}

static void save(Recorder *recorder, const Listener *listener) {
    RecordedLog *log = &recorder->log;
    if (!recorder->scene || recorder->is_saved || !log->has_moves) return;
    Bytes whole = {log->bytes.data, log->whole_size};
    uint32_t last_tick = log->last_tick > recorder->tick ? log->last_tick : recorder->tick;
    uint64_t scene = hash_bytes(buffer_bytes(&recorder->scene->canonical));
    bool is_won = recorder->status == STATUS_WON;
    if (recorder->holds_a_win && scene == recorder->saved_scene && !is_won) return;
    Buffer script = {0};
    Refusal why;
    bool saved =
        (script_from_log(recorder->scene, whole, last_tick, &script) ||
         refuse(&why, REASON_MALFORMED, "The server's log cannot be made into a recording.")) &&
        write_file(recorder->path, "wb", buffer_bytes(&script), &why);
    buffer_free(&script);
    recorder->is_saved = true;
    recorder->holds_a_win = saved && is_won;
    recorder->saved_scene = scene;
    log->bytes_saved += whole.size;
    if (!saved) tell_of(&why, listener);
}

static void end_attempt(Recorder *recorder, const Listener *listener) {
    save(recorder, listener);
    scene_release(recorder->scene);
    recorder->scene = NULL;
    recorder->tick = 0;
    buffer_free(&recorder->log.bytes);
    recorder->log = (RecordedLog){0};
}

void recorder_take(Recorder *recorder, const Message *logged, const Listener *listener) {
    if (!recorder->path) return;
    if (logged->logged.offset == 0) end_attempt(recorder, listener);
    RecordedLog *log = &recorder->log;
    if (logged->logged.offset != log->bytes.size || log->is_full) return;
    recorder->epoch = logged->logged.epoch;
    recorder->is_saved = false;
    buffer_append(&log->bytes, logged->logged.entries);
    read_new_entries(recorder);
    log->is_full = log->bytes.size > LONGEST_LOG || log->entries > MOST_ENTRIES;
    if (!log->is_full) return;
    Refusal why;
    refuse(&why, REASON_NOT_RECORDED,
           "The server's log is longer than a game can be, so the recording stops here.");
    tell_of(&why, listener);
}

void recorder_follow(Recorder *recorder, const RoomView *room, uint32_t server_tick,
                     const Listener *listener) {
    const GameView *game = room_view_game(room);
    if (!recorder->path || game->epoch != recorder->epoch) return;
    if (!recorder->scene) recorder->scene = scene_hold(room->scene);
    recorder->status = game->status;
    recorder->tick = server_tick;
    if (game->status > STATUS_PAUSED && recorder->log.bytes_saved < MOST_SAVED_EARLY)
        save(recorder, listener);
}

void recorder_stop(Recorder *recorder, const Listener *listener) {
    end_attempt(recorder, listener);
    *recorder = (Recorder){0};
}
