#include "server/store/saved_room.h"

#include <stdlib.h>

bool key_list_has(const KeyList *list, const PublicKey *key) {
    for (size_t i = 0; i < list->count; i++)
        if (keys_equal(&list->items[i], key)) return true;
    return false;
}

bool key_list_add(KeyList *list, const PublicKey *key) {
    if (key_list_has(list, key)) return true;
    if (list->count == MAX_LISTED_KEYS) LIST_REMOVE(*list, 0);
    return LIST_PUSH(*list, *key);
}

bool kick_list_has(const KickList *list, const PublicKey *key) {
    for (size_t i = 0; i < list->count; i++)
        if (keys_equal(&list->items[i].key, key)) return true;
    return false;
}

void saved_game_free(SavedGame *entry) {
    game_free(&entry->game);
    game_free(&entry->before_restart);
}

void saved_games_free(SavedGameList *games) {
    for (size_t i = 0; i < games->count; i++) saved_game_free(&games->items[i]);
    free(games->items);
    *games = (SavedGameList){0};
}

void saved_room_free(SavedRoom *room) {
    saved_games_free(&room->games);
    free(room->members.items);
    free(room->people.items);
    free(room->helped.items);
    free(room->kicked.items);
    free(room->admitted.items);
    free(room->race);
    work_destroy(room->work);
    scene_release(room->scene);
    *room = (SavedRoom){0};
}
