#include "server/room/members/teams.h"

#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

typedef struct {
    Part part;
    uint32_t game, seat;
} Place;

typedef struct {
    uint32_t teams[MAX_GAMES], sizes[MAX_GAMES];
    uint32_t game_count;
    uint32_t free_seats; /* the seats that no current player has */
} Assignment;

static Place unseated(const Member *member) {
    return (Place){member->part == PART_SPECTATOR ? PART_SPECTATOR : PART_WAITING, member->game, 0};
}

static Place next_place(Room *room, Assignment *assignment, const Member *member) {
    bool is_newcomer = member->part == PART_WAITING;
    if (member->part == PART_SPECTATOR ||
        (is_newcomer && (member->away || !assignment->free_seats)))
        return unseated(member);
    uint32_t game = member->team ? 0 : assignment->game_count;
    while (game < assignment->game_count && (assignment->teams[game] != member->team ||
                                             assignment->sizes[game] == room->saved.scene->players))
        game++;
    if (!games_grow_to(room, game + 1)) return unseated(member);
    assignment->free_seats -= is_newcomer;
    assignment->game_count += game == assignment->game_count;
    assignment->teams[game] = member->team;
    return (Place){PART_PLAYER, game, assignment->sizes[game]++};
}

static Place entrant_place(const Race *race, const Member *member, bool *is_present) {
    for (uint32_t i = 0; i < race->entrant_count && member->part != PART_SPECTATOR; i++) {
        const Entrant *entrant = &race->entrants[i];
        if (entrant->member != member->id || entrant->has_left) continue;
        is_present[i] = true;
        return (Place){PART_PLAYER, entrant->game, entrant->seat};
    }
    return unseated(member);
}

static void move_to(Member *member, Place place, const Member *changed) {
    bool is_same =
        member->part == place.part && member->game == place.game && member->seat == place.seat;
    member->part = place.part;
    member->game = place.game;
    member->seat = place.seat;
    member->listed |= place.part == PART_PLAYER;
    if (!is_same || member == changed) notify_member(member->room, member);
}

void teams_assign(Room *room, const Member *changed) {
    Race *race = room->saved.race;
    Assignment assignment = {.free_seats = MAX_SEATS};
    bool is_present[MAX_SEATS] = {0};
    for (size_t i = 0; i < room->members.count; i++)
        assignment.free_seats -= room->members.items[i]->part == PART_PLAYER;
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        move_to(member,
                race_has_entrants(race) ? entrant_place(race, member, is_present)
                                        : next_place(room, &assignment, member),
                changed);
    }
    for (uint32_t i = 0; i < race->entrant_count; i++) race->entrants[i].has_left = !is_present[i];
    uint32_t game_count = race_has_entrants(race) ? race->standing_count : assignment.game_count;
    room->games_in_use = game_count > 0 ? game_count : 1;
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->game >= room->games_in_use)
            move_to(member, (Place){.part = member->part}, NULL);
    }
    notify_unused_games(room);
    room->visibility_changed = true;
}

uint32_t teams_size(const Room *room, uint32_t team) {
    uint32_t size = 0;
    for (size_t i = 0; i < room->members.count; i++)
        size +=
            room->members.items[i]->team == team && room->members.items[i]->part != PART_SPECTATOR;
    return size;
}

void teams_form(Room *room, uint32_t size) {
    uint32_t racers = 0, placed = 0;
    for (size_t i = 0; i < room->members.count && racers < MAX_SEATS; i++)
        racers += room->members.items[i]->part != PART_SPECTATOR;
    uint32_t teams = (racers + size - 1) / size;
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        bool is_placed = size > 1 && member->part != PART_SPECTATOR && placed < racers;
        uint32_t team = is_placed ? 1 + placed++ * teams / racers : 0;
        if (team == member->team) continue;
        member->team = team;
        notify_member(room, member);
    }
}
