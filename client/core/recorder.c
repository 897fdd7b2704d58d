#include "client/core/recorder.h"

#include "common/math/hash.h"
#include "common/replay/log.h"
#include "common/replay/script.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LOG = 64 << 20 };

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

/* The log may stop part of the way through an entry. Gives true if anyone played. */
static bool whole_entries(const Recorder *recorder, Bytes *whole, uint32_t *last_tick) {
    bool has_moves = false;
    Bytes rest = buffer_bytes(&recorder->log);
    *whole = (Bytes){rest.data, 0};
    for (LogEntry entry; rest.size > 0 && log_read(&rest, &entry);) {
        whole->size = recorder->log.size - rest.size;
        if (entry.tick > *last_tick) *last_tick = entry.tick;
        has_moves |= is_move(&entry);
    }
    return has_moves;
}

static void save(Recorder *recorder, const Listener *listener) {
    Bytes log;
    uint32_t last_tick = recorder->tick;
    if (!recorder->scene || recorder->is_saved || !whole_entries(recorder, &log, &last_tick))
        return;
    uint64_t scene = hash_bytes(buffer_bytes(&recorder->scene->canonical));
    bool is_won = recorder->status == STATUS_WON;
    if (recorder->holds_a_win && scene == recorder->saved_scene && !is_won) return;
    Buffer script = {0};
    Refusal why;
    bool saved =
        (script_from_log(recorder->scene, log, last_tick, &script) ||
         refuse(&why, REASON_MALFORMED, "The server's log cannot be made into a recording.")) &&
        write_file(recorder->path, "wb", buffer_bytes(&script), &why);
    buffer_free(&script);
    recorder->is_saved = true;
    recorder->holds_a_win = saved && is_won;
    recorder->saved_scene = scene;
    if (!saved)
        listener_tell(listener, (Event){EVENT_NEWS, .topic = "notice", .name = why.reason,
                                        .text = why.message});
}

static void end_attempt(Recorder *recorder, const Listener *listener) {
    save(recorder, listener);
    scene_release(recorder->scene);
    recorder->scene = NULL;
    recorder->tick = 0;
    buffer_free(&recorder->log);
}

void recorder_take(Recorder *recorder, const Message *logged, const Listener *listener) {
    if (!recorder->path) return;
    if (logged->logged.offset == 0) end_attempt(recorder, listener);
    if (logged->logged.offset != recorder->log.size || recorder->log.size > LONGEST_LOG) return;
    recorder->epoch = logged->logged.epoch;
    recorder->is_saved = false;
    buffer_append(&recorder->log, logged->logged.entries);
}

void recorder_follow(Recorder *recorder, const RoomView *room, uint32_t server_tick,
                     const Listener *listener) {
    const GameView *game = room_view_game(room);
    if (!recorder->path || game->epoch != recorder->epoch) return;
    if (!recorder->scene) recorder->scene = scene_hold(room->scene);
    recorder->status = game->status;
    recorder->tick = server_tick;
    if (game->status == STATUS_WON || game->status == STATUS_LOST) save(recorder, listener);
}

void recorder_stop(Recorder *recorder, const Listener *listener) {
    end_attempt(recorder, listener);
    *recorder = (Recorder){0};
}
