#include "server/store/saved_room.h"

#include <stdlib.h>

Tail tail_of(const Buffer *whole, const Tail *stored) {
    Tail tail = {.from = stored && stored->bytes.size <= whole->size ? stored->bytes.size : 0};
    buffer_append(&tail.bytes, bytes_after(buffer_bytes(whole), tail.from));
    tail.bytes.failed |= whole->failed;
    return tail;
}

static void absorb_tail(Tail *tail, Tail *stored) {
    if (tail->from == 0) return;
    buffer_append(&stored->bytes, buffer_bytes(&tail->bytes));
    buffer_free(&tail->bytes);
    *tail = *stored;
    *stored = (Tail){0};
}

void record_absorb(SavedRoom *change, SavedRoom *stored) {
    absorb_tail(&change->results, &stored->results);
    for (size_t i = 0; i < change->games.count && i < stored->games.count; i++) {
        SavedGame *game = &change->games.items[i], *before = &stored->games.items[i];
        if (game->is_new) continue;
        absorb_tail(&game->game.log, &before->game.log);
        game->earlier = before->earlier;
        before->earlier = (GameImage){0};
    }
}

static void free_image(GameImage *image) {
    buffer_free(&image->save);
    buffer_free(&image->log.bytes);
}

void record_free(SavedRoom *record) {
    for (size_t i = 0; i < record->games.count; i++) {
        free_image(&record->games.items[i].game);
        free_image(&record->games.items[i].earlier);
    }
    free(record->games.items);
    free(record->members.items);
    free(record->kicked.items);
    free(record->admitted.items);
    free(record->race);
    buffer_free(&record->results.bytes);
    win_list_free(&record->wins);
    scene_release(record->scene);
    *record = (SavedRoom){0};
}
