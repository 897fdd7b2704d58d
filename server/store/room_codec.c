#include "server/store/room_codec.h"

#include "server/store/room_image.h"

#include <stdlib.h>

bool saved_room_decode_work(const EncodedRoom *stored, SavedRoom *room) {
    if (stored->work.size == 0) return true;
    if (!room->work) room->work = calloc(1, sizeof *room->work);
    return room->work && work_read(buffer_bytes(&stored->work), room->work);
}

bool saved_room_decode(EncodedRoom *stored, SavedRoom *room) {
    *room = (SavedRoom){.scene = scene_retain(stored->scene)};
    if (!room_image_read(stored, room) || !saved_room_decode_work(stored, room)) {
        saved_room_free(room);
        return false;
    }
    stored->name = room->name;
    for (size_t i = 0; i < room->games.count; i++)
        stored->games.items[i].epoch = room->games.items[i].epoch;
    return true;
}

/* A buffer that is shorter than its stored copy has been cleared, so all of it is new. */
static bool copy_tail(Tail *tail, const Buffer *whole, size_t stored_size) {
    tail->from = stored_size <= whole->size ? stored_size : 0;
    buffer_append(&tail->bytes, bytes_after(buffer_bytes(whole), tail->from));
    return !tail->bytes.failed && !whole->failed;
}

static bool encode_game(SavedGame *entry, const EncodedGame *stored, EncodedGame *change) {
    change->epoch = entry->epoch;
    change->is_new = !stored || stored->epoch != entry->epoch;
    if (!copy_tail(&change->log, &entry->game.log, change->is_new ? 0 : stored->log.bytes.size))
        return false;
    Game *before = &entry->before_restart;
    if (!change->is_new || !before->scene) return true;
    Stream state = stream_writer(&change->before_restart_state);
    game_stream_state(before, &state);
    buffer_append(&change->before_restart_log, buffer_bytes(&before->log));
    return stream_ok(&state) && !change->before_restart_log.failed && !before->log.failed;
}

bool saved_room_encode(SavedRoom *room, const EncodedRoom *stored, uint64_t uptime_s,
                       EncodedRoom *change) {
    *change = (EncodedRoom){.name = room->name,
                            .scene = scene_retain(room->scene),
                            .scene_is_new = stored->scene != room->scene,
                            .covers_stored_games =
                                stored->scene && stored->games.count <= room->games.count,
                            .race = room->race ? malloc(sizeof(Race)) : NULL};
    if (room->race && !change->race) return false;
    if (room->race) *change->race = *room->race;
    for (size_t i = 0; i < room->games.count; i++) {
        const EncodedGame *game = i < stored->games.count ? &stored->games.items[i] : NULL;
        if (!LIST_PUSH(change->games, (EncodedGame){0}) ||
            !encode_game(&room->games.items[i], game, &change->games.items[i]))
            return false;
    }
    return room_image_write_start(room, change) &&
           (!room->work || work_write(room->work, &change->work)) &&
           room_summary_make(room, change->image.size, uptime_s, &change->summary);
}
