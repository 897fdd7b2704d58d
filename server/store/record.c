#include "server/store/record.h"

#include <stdlib.h>

void record_absorb(RoomRecord *change, RoomRecord *stored) {
    for (size_t i = 0; i < change->games.count && i < stored->games.count; i++) {
        GameRecord *game = &change->games.items[i];
        if (game->log_from == 0) continue;
        Buffer tail = game->log;
        game->log = stored->games.items[i].log;
        stored->games.items[i].log = (Buffer){0};
        buffer_append(&game->log, buffer_bytes(&tail));
        buffer_free(&tail);
        game->log_from = 0;
    }
}

void record_free(RoomRecord *record) {
    for (size_t i = 0; i < record->games.count; i++) {
        buffer_free(&record->games.items[i].save);
        buffer_free(&record->games.items[i].log);
    }
    free(record->games.items);
    free(record->receipts.items);
    scene_release(record->scene);
    *record = (RoomRecord){0};
}
