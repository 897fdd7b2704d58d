#include "client/window/dialogs/next_puzzle.h"

#include <string.h>

static bool is_puzzle_for(const GalleryEntry *entry, size_t players) {
    const Scene *scene = entry->thumbnail.scene;
    return scene && scene_has_goal(scene) && scene_min_players(scene) <= players;
}

const Scene *next_puzzle_unsolved(const GalleryEntries *entries, Progress *progress) {
    const Scene *next = NULL;
    int fewest = MAX_STARS;
    for (size_t i = 0; i < entries->count; i++) {
        if (!is_puzzle_for(&entries->items[i], 1)) continue;
        int stars = progress_stars(progress, entries->items[i].listed->id);
        if (stars < fewest) next = entries->items[i].thumbnail.scene, fewest = stars;
    }
    return next;
}

/* The search begins among the puzzles that are as hard as the one at `at`, and goes round. */
static const char *unsolved_near(const GalleryEntries *entries, size_t at, Progress *progress,
                                 const ClientRoom *room) {
    const GalleryEntry *items = entries->items;
    size_t first = at, players = client_room_player_count(room);
    if (players == 0 || room->mode == MODE_RACE) players = 1;
    while (first > 0 && items[first - 1].group == items[at].group &&
           items[first - 1].thumbnail.difficulty == items[at].thumbnail.difficulty)
        first--;
    for (size_t step = 0; step < entries->count; step++) {
        const GalleryEntry *entry = &items[(first + step) % entries->count];
        if (entry != &items[at] && is_puzzle_for(entry, players) &&
            progress_stars(progress, entry->listed->id) == 0)
            return entry->listed->id;
    }
    return NULL;
}

static size_t index_of(const GalleryEntries *entries, const char *id) {
    size_t at = 0;
    while (at < entries->count && strcmp(entries->items[at].listed->id, id) != 0) at++;
    return at;
}

const char *next_puzzle_after(const GalleryEntries *entries, Progress *progress,
                              const ClientSession *session) {
    const ClientRoom *room = &session->client.room;
    const char *generated = difficulty_names[session->difficulty];
    size_t at = index_of(entries, room->scene->id);
    if (at == entries->count) return room->scene->kind->turn_based ? generated : NULL;
    if (at + 1 < entries->count && gallery_entry_is_hosted(&entries->items[at]))
        return entries->items[at + 1].listed->id;
    const char *unsolved = unsolved_near(entries, at, progress, room);
    return unsolved ? unsolved : generated;
}

const char *next_puzzle_beside(const GalleryEntries *entries, const char *id, int step,
                               RoomMode mode) {
    size_t count = entries->count, stride = step < 0 ? count - 1 : 1;
    size_t at = (index_of(entries, id) + stride) % count;
    for (size_t tried = 0; mode == MODE_RACE && tried < count; tried++) {
        const Scene *scene = entries->items[at].thumbnail.scene;
        if (!scene || scene_has_goal(scene)) break;
        at = (at + stride) % count;
    }
    return entries->items[at].listed->id;
}
