#include "server/room/members/members.h"

#include "common/base/utf8.h"
#include "server/base/log.h"
#include "server/room/members/help.h"
#include "server/room/members/pauses.h"
#include "server/room/members/people.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

#include <stdlib.h>
#include <string.h>

/* Where a member is put in a race. */
typedef struct {
    Part part;
    uint32_t game, seat;
} Place;

typedef struct {
    uint32_t teams[MAX_GAMES], sizes[MAX_GAMES];
    uint32_t game_count;
    uint32_t free_seats; /* the seats that no current player has */
} Seating;

static Place unseated(const Member *member) {
    return (Place){member->part == PART_SPECTATOR ? PART_SPECTATOR : PART_WAITING, member->game, 0};
}

static Place next_place(Room *room, Seating *seating, const Member *member) {
    bool is_newcomer = member->part == PART_WAITING;
    if (member->part == PART_SPECTATOR || (is_newcomer && (member->away || !seating->free_seats)))
        return unseated(member);
    uint32_t game = member->team ? 0 : seating->game_count;
    while (game < seating->game_count && (seating->teams[game] != member->team ||
                                          seating->sizes[game] == room->saved.scene->players))
        game++;
    if (!games_grow_to(room, game + 1)) return unseated(member);
    seating->free_seats -= is_newcomer;
    seating->game_count += game == seating->game_count;
    seating->teams[game] = member->team;
    return (Place){PART_PLAYER, game, seating->sizes[game]++};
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
    member->is_announced |= place.part == PART_PLAYER;
    if (!is_same || member == changed) notify_member(member->room, member);
}

/* Before a round, each team and each player without a team gets a game. In a round, only its
 * entrants play. It reports each member whose place changes, and `changed`, which may be NULL. */
static void assign_race_seats(Room *room, const Member *changed) {
    Race *race = room->saved.race;
    Seating seating = {.free_seats = MAX_SEATS - room_count_players(room)};
    bool is_present[MAX_SEATS] = {0};
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        move_to(member,
                race_has_entrants(race) ? entrant_place(race, member, is_present)
                                        : next_place(room, &seating, member),
                changed);
    }
    for (uint32_t i = 0; i < race->entrant_count; i++) race->entrants[i].has_left = !is_present[i];
    uint32_t game_count = race_has_entrants(race) ? race->standing_count : seating.game_count;
    room->games_in_use = game_count > 0 ? game_count : 1;
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->game >= room->games_in_use)
            move_to(member, (Place){.part = member->part}, NULL);
    }
    notify_unused_games(room);
    room->visibility_changed = true;
}

uint32_t members_team_size(const Room *room, uint32_t team) {
    uint32_t size = 0;
    for (size_t i = 0; i < room->members.count; i++)
        size +=
            room->members.items[i]->team == team && room->members.items[i]->part != PART_SPECTATOR;
    return size;
}

void members_form_teams(Room *room, uint32_t size) {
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

void members_set_team(Member *member, uint32_t team) {
    member->team = team;
    assign_race_seats(member->room, member);
    members_assign_seats(member->room);
}

bool members_make_space(Room *room, bool spectate, uint64_t now_ms) {
    if (room->members.count < MAX_SPECTATORS) return true;
    uint32_t players = room_count_players(room),
             seats = room->saved.race ? MAX_SEATS : room->saved.scene->players;
    if (room->members.count < MAX_SPECTATORS + (spectate ? players : seats)) return true;
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (!member->away || member->part == PART_PLAYER || member == room->owner) continue;
        members_leave(member, now_ms);
        return true;
    }
    return false;
}

static bool can_announce_spectator(const Room *room) {
    size_t announced = 0;
    for (size_t i = 0; i < room->members.count && announced < MAX_LISTED_SPECTATORS; i++)
        announced +=
            room->members.items[i]->is_announced && room->members.items[i]->part != PART_PLAYER;
    return announced < MAX_LISTED_SPECTATORS;
}

/* Returns false if no seat is free. */
static bool take_free_seat(Member *member) {
    const Room *room = member->room;
    bool taken[MAX_SEATS + 1] = {0};
    uint32_t filled = 0;
    for (size_t i = 0; i < room->members.count && filled < room->saved.scene->players; i++) {
        const Member *other = room->members.items[i];
        if (other->part != PART_PLAYER) continue;
        taken[other->seat] = true;
        filled += other->seat < room->saved.scene->players;
    }
    uint32_t seat = 0;
    while (taken[seat]) seat++;
    if (seat >= room->saved.scene->players) return false;
    member->part = PART_PLAYER;
    member->seat = seat;
    member->is_announced = true;
    return true;
}

static void assign_coop_seats(Room *room) {
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->seat < room->saved.scene->players) continue;
        member->part = PART_WAITING;
        take_free_seat(member);
        notify_member(room, member);
    }
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->part != PART_WAITING || member->away) continue;
        if (!take_free_seat(member)) break;
        notify_member(room, member);
    }
}

void members_assign_seats(Room *room) {
    /* The log must show that a seat was vacated, or its next player would inherit the credit. */
    uint64_t changed = room->saved.race ? 0 : games_sync_seats(room);
    if (room->saved.race)
        assign_race_seats(room, NULL);
    else
        assign_coop_seats(room);
    /* Taking a seat may add a body, which snapshots report only in a running real-time game. */
    changed |= games_sync_seats(room);
    const Scene *scene = room->saved.scene;
    for (uint32_t i = 0; scene->kind->bodies && i < room->saved.games.count; i++)
        if (changed >> i & 1 &&
            (!scene->kind->realtime || room_status(room, room_game(room, i)) != STATUS_PLAYING))
            notify_game_changed(room, i);
    if (!room->saved.race) help_mark_game(room);
    room->info_changed = true;
}

void members_set_spectating(Member *member, bool spectating) {
    Room *room = member->room;
    bool was_player = member->part == PART_PLAYER;
    if (spectating)
        member->part = PART_SPECTATOR;
    else if (member->part == PART_SPECTATOR)
        member->part = PART_WAITING;
    if (!room->saved.race && member->part == PART_WAITING) take_free_seat(member);
    /* Spectators come and go without the seats being assigned again. */
    bool affects_seats =
        was_player || (room->saved.race ? !spectating : member->part == PART_PLAYER);
    if (room->saved.race && affects_seats)
        assign_race_seats(room, member);
    else
        notify_member(room, member);
    if (affects_seats) members_assign_seats(room);
    room->info_changed = true;
}

/* The member starts as away. */
static Member *add_member(Room *room, Session *session, uint32_t id, bool is_announced) {
    Member *member = malloc(sizeof *member);
    if (!member || !LIST_PUSH(room->members, member)) {
        free(member);
        return NULL;
    }
    *member = (Member){
        room, session, id, .part = PART_SPECTATOR, .is_announced = is_announced, .away = true};
    session->member = member;
    return member;
}

bool members_recover(Room *room, Session *session, const SavedMember *saved, uint64_t now_ms) {
    Member *member = add_member(room, session, saved->id, true);
    if (!member) return false;
    member->client_instance = saved->client_instance;
    member->instance_count = session->instance_count;
    member->name = saved->name;
    member->wanted_name = saved->wanted_name;
    member->part = saved->part;
    member->game = saved->game;
    member->seat = saved->seat;
    member->team = saved->team;
    member->away_since_ms = now_ms;
    return true;
}

/* A racer who comes back under another name goes by that name for the rest of the round. */
static void rename_entrant(const Member *member) {
    Race *race = member->room->saved.race;
    for (uint32_t i = 0; race && race->phase == PHASE_RUNNING && i < race->entrant_count; i++) {
        Entrant *entrant = &race->entrants[i];
        if (!keys_equal(&entrant->key, &member->session->key) ||
            strcmp(entrant->name, member->name.text) == 0)
            continue;
        text_copy(entrant->name, sizeof entrant->name, member->name.text);
        Standing *standing = &race->standings[entrant->game];
        if (!standing->team) text_copy(standing->name, sizeof standing->name, member->name.text);
        notify_standing(member->room, entrant->game);
    }
}

/* A teacher watched their own race when they were last here, and goes on watching it. */
static bool is_teacher(const Member *member, bool is_new) {
    const PublicKey *key = &member->session->key;
    if (!member->room->saved.race || !room_belongs_to(member->room, key)) return false;
    if (!is_new) return member->part == PART_SPECTATOR;
    const Person *person = people_find(member->room, key);
    return person && person->was_watching;
}

static void take_ownership(Member *member) {
    Room *room = member->room;
    room->owner = member;
    room->visibility_changed = true;
    if (!keys_equal(&room->saved.permanent_owner, &(PublicKey){0})) return;
    room->saved.permanent_owner = member->session->key;
    room_mark_dirty(room, ROOM_DIRTY);
}

bool members_join(Room *room, Session *session, bool spectate) {
    bool is_new = !session->member;
    if (is_new)
        add_member(room, session, ++room->saved.last_member_id, can_announce_spectator(room));
    Member *member = session->member;
    if (!member) return false;
    if (room->present_count == 0 && !is_new) pauses_resume(room);
    room->present_count += member->away;
    member->away = member->has_full_state = false;
    if (is_permanent_owner(room, session) || (!room->owner && !room->saved.permissions.keep)) {
        take_ownership(member);
        member->is_announced = true;
    }
    member->is_resumed = !is_new && member->client_instance == session->client_instance &&
                         member->instance_count == session->instance_count &&
                         !session->may_be_outdated;
    member->instance_count = session->instance_count;
    /* A client that only reconnects keeps its part, which a command may have changed. */
    if (is_new || member->client_instance != session->client_instance) {
        people_assign_name(member);
        rename_entrant(member);
        spectate |= is_teacher(member, is_new);
        member->client_instance = session->client_instance;
    } else {
        spectate = member->part == PART_SPECTATOR;
    }
    members_set_spectating(member, spectate);
    notify_full_state(room, member);
    if (!room->saved.work)
        log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" %s (%s)", room->saved.name.text,
                         member->name.text, is_new ? "joined" : "is back", part_name(member->part));
    return true;
}

void members_mark_away(Member *member, uint64_t now_ms) {
    if (member->away) return;
    if (member->room->present_count == 1) pauses_count(member);
    member->away = true;
    member->away_since_ms = now_ms;
    member->room->present_count--;
    member->room->info_changed = true;
    notify_member(member->room, member);
}

/* Prefers members who are present, then players, and then the earliest to arrive. */
static Member *choose_owner(const Room *room) {
    Member *owner = NULL;
    for (size_t i = 0, best = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        size_t rank = (member->away ? 1U : 3U) + (member->part == PART_PLAYER);
        if (rank <= best) continue;
        best = rank;
        owner = member;
    }
    return owner;
}

void members_set_owner(Room *room, Member *owner) {
    if (!owner && !room->saved.permissions.keep) owner = choose_owner(room);
    room->owner = NULL;
    if (owner) take_ownership(owner);
    room->info_changed = room->visibility_changed = true;
    if (!owner || owner->is_announced) return;
    owner->is_announced = true;
    notify_member(room, owner);
}

void members_leave(Member *member, uint64_t now_ms) {
    Room *room = member->room;
    if (!room->saved.work && !room->is_lost)
        log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" %s", room->saved.name.text,
                         member->name.text, member->away ? "did not come back" : "left");
    Person *person = room_belongs_to(room, &member->session->key) ? people_remember(member) : NULL;
    if (person) person->was_watching = member->part == PART_SPECTATOR;
    size_t index = 0;
    while (room->members.items[index] != member) index++;
    LIST_REMOVE(room->members, index);
    room->present_count -= !member->away;
    room->emptied_ms = now_ms;
    if (member->is_announced) {
        room_mark_dirty(room, ROOM_DIRTY);
        outbox_post(&room->outbox, TO_EVERYONE,
                    (Message){MSG_MEMBER_LEFT, .member_left = {member->id}});
    }
    if (member->part == PART_PLAYER) members_assign_seats(room);
    room->info_changed = true;
    if (room->owner == member) members_set_owner(room, NULL);
    member->session->member = NULL;
    member_destroy(member);
}

void members_remove(Member *member, const Error *err, uint64_t now_ms) {
    if (!member->away)
        session_send(
            member->session,
            &(Message){MSG_NOT_JOINED, .not_joined = {err->reason, err->message, KNOCK_NONE}});
    members_leave(member, now_ms);
}
