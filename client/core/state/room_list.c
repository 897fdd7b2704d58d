#include "client/core/state/room_list.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 4096 };

static void add_room(Listing *listing, const Message *message) {
    ListedRoom room = {
        .mode = message->listed_room.mode,
        .players = message->listed_room.players,
        .seats = message->listed_room.seats,
        .spectators = message->listed_room.spectators,
        .has_password = message->listed_room.has_password,
    };
    text_copy(room.name, sizeof room.name, message->listed_room.name);
    text_copy(room.scene, sizeof room.scene, message->listed_room.scene);
    text_copy(room.title, sizeof room.title, message->listed_room.title);
    if (listing->rooms.count < MOST_LISTED) (void)LIST_PUSH(listing->rooms, room);
}

static void add_scene(Listing *listing, const Message *message) {
    ListedScene scene;
    text_copy(scene.id, sizeof scene.id, message->listed_scene.id);
    text_copy(scene.kind, sizeof scene.kind, message->listed_scene.kind);
    text_copy(scene.title, sizeof scene.title, message->listed_scene.title);
    if (listing->scenes.count >= MOST_LISTED) return;
    (void)LIST_PUSH(listing->scenes, scene);
    /* A server with a daily puzzle takes generated ids, which this end makes of these words. */
    if (strcmp(scene.id, DAILY_ID) != 0) return;
    static const char *const titles[] = {"New Easy Puzzle", "New Medium Puzzle", "New Hard Puzzle"};
    for (size_t i = 0; i < DIFFICULTY_COUNT; i++) {
        text_copy(scene.id, sizeof scene.id, difficulty_names[i]);
        text_copy(scene.title, sizeof scene.title, titles[i]);
        (void)LIST_PUSH(listing->scenes, scene);
    }
}

void listing_add(Listing *listing, const Message *message) {
    (message->type == MSG_LISTED_ROOM ? add_room : add_scene)(listing, message);
}

void listing_free(Listing *listing) {
    free(listing->rooms.items);
    free(listing->scenes.items);
    *listing = (Listing){0};
}
