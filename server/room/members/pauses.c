#include "server/room/members/pauses.h"

#include "server/room/sync/notify.h"

static void notify_unranked(Room *room, uint32_t game) {
    Error notice;
    error_set(&notice, REASON_NOT_RANKED,
              "This game has been paused too often to be ranked. Play on, or restart it to try for "
              "a record.");
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part == PART_PLAYER && member->game == game)
            notify_notice(room, &notice, member);
    }
}

void pauses_count(const Member *member) {
    Room *room = member->room;
    const Scene *scene = room->saved.scene;
    if (member->part != PART_PLAYER || !scene->kind->realtime || !scene_has_goal(scene)) return;
    SavedGame *entry = room_game(room, member->game);
    if (!entry->game.started || room_status(room, entry) != STATUS_PLAYING ||
        entry->game.tick >= entry->quick_pause_end || pauses_are_too_many(entry))
        return;
    entry->quick_pauses++;
    room_mark_dirty(room, ROOM_DIRTY);
    if (pauses_are_too_many(entry)) notify_unranked(room, member->game);
}

void pauses_resume(Room *room) {
    for (size_t i = 0; i < room->saved.games.count; i++) {
        SavedGame *entry = room_game(room, i);
        entry->quick_pause_end = entry->game.tick + QUICK_PAUSE_SECONDS * TICKS_PER_SECOND + 1;
    }
}
