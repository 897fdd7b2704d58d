#include "server/room/members/members.h"

#include "server/base/log.h"
#include "server/room/members/teams.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

#include <stdlib.h>

enum { CONSECUTIVE_SUFFIX_TRIES = 4 };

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

static bool name_is_taken(const Member *member, const Name *name) {
    for (size_t i = 0; i < member->room->members.count; i++) {
        const Member *other = member->room->members.items[i];
        if (other != member && other->name.folded_hash == name->folded_hash) return true;
    }
    return false;
}

static void assign_name(Member *member) {
    const Name *wanted = &member->session->name;
    /* Starting from the number of members with this name avoids trying every suffix in turn. */
    uint32_t number = 0;
    bool is_taken = false;
    member->wanted_name_hash = wanted->folded_hash;
    for (size_t i = 0; i < member->room->members.count; i++) {
        const Member *other = member->room->members.items[i];
        number += other->wanted_name_hash == wanted->folded_hash;
        is_taken |= other != member && other->name.folded_hash == wanted->folded_hash;
    }
    if (number < 2) number = 2;
    member->name = *wanted;
    for (uint32_t tries = 1; is_taken; tries++) {
        member->name = name_with_suffix(wanted, number);
        is_taken = name_is_taken(member, &member->name);
        number += tries < CONSECUTIVE_SUFFIX_TRIES ? 1 : member->id;
    }
}

static bool can_list_spectator(const Room *room) {
    size_t listed = 0;
    for (size_t i = 0; i < room->members.count && listed < MAX_LISTED_SPECTATORS; i++)
        listed += room->members.items[i]->listed && room->members.items[i]->part != PART_PLAYER;
    return listed < MAX_LISTED_SPECTATORS;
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
    member->listed = true;
    return true;
}

static void assign_shared_seats(Room *room) {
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
    /* The log must show that a seat changed hands, or its next player would be credited with the
     * last one's moves. */
    uint64_t changed = room->saved.race ? 0 : games_sync_seats(room);
    if (room->saved.race)
        teams_assign(room, NULL);
    else
        assign_shared_seats(room);
    /* Taking a seat may add a body. Snapshots report that only in a real-time game that is running.
     */
    changed |= games_sync_seats(room);
    for (uint32_t i = 0; room->saved.scene->kind->bodies && i < room->saved.games.count; i++)
        if (changed >> i & 1 && (!room->saved.scene->kind->realtime ||
                                 room_status(room, room_game(room, i)) != STATUS_PLAYING))
            notify_game_changed(room, i);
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
        teams_assign(room, member);
    else
        notify_member(room, member);
    if (affects_seats) members_assign_seats(room);
    room->info_changed = true;
}

static Member *add_member(Room *room, Session *session) {
    Member *member = malloc(sizeof *member);
    if (!member) return NULL;
    *member = (Member){
        .room = room,
        .session = session,
        .id = ++room->saved.last_member_id,
        .part = PART_SPECTATOR,
        .listed = can_list_spectator(room),
        .away = true,
    };
    if (LIST_PUSH(room->members, member)) return member;
    free(member);
    return NULL;
}

bool members_join(Room *room, Session *session, bool spectate) {
    bool is_new = !session->member;
    if (is_new) session->member = add_member(room, session);
    Member *member = session->member;
    if (!member) return false;
    room->present += member->away;
    member->away = member->has_full_state = false;
    if (room->saved.policy.keep ? room_is_keeper(room, session) : !room->owner) {
        room->owner = member;
        member->listed = room->visibility_changed = true;
    }
    /* A client that only reconnects keeps its part, which a command may have changed since it
     * joined. */
    if (is_new || member->client_instance != session->client_instance) {
        assign_name(member);
        member->client_instance = session->client_instance;
    } else {
        spectate = member->part == PART_SPECTATOR;
    }
    members_set_spectating(member, spectate);
    notify_full_state(room, member);
    log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" %s (%s)", room->saved.name.text,
                     member->name.text, is_new ? "joined" : "is back", part_name(member->part));
    return true;
}

bool members_recover(Room *room, Session *session, const SavedMember *saved, uint64_t now_ms) {
    Member *member = malloc(sizeof *member);
    if (!member) return false;
    *member = (Member){.room = room,
                       .session = session,
                       .id = saved->id,
                       .client_instance = saved->client_instance,
                       .name = saved->name,
                       .wanted_name_hash = saved->wanted_name.folded_hash,
                       .part = saved->part,
                       .game = saved->game,
                       .seat = saved->seat,
                       .team = saved->team,
                       .listed = true,
                       .away = true,
                       .away_since_ms = now_ms};
    session->member = LIST_PUSH(room->members, member) ? member : NULL;
    if (!session->member) free(member);
    return session->member;
}

void members_mark_away(Member *member, uint64_t now_ms) {
    if (member->away) return;
    member->away = true;
    member->away_since_ms = now_ms;
    member->room->present--;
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
    if (!owner && !room->saved.policy.keep) owner = choose_owner(room);
    room->owner = owner;
    room->info_changed = room->visibility_changed = true;
    if (!owner || owner->listed) return;
    owner->listed = true;
    notify_member(room, owner);
}

void members_leave(Member *member, uint64_t now_ms) {
    Room *room = member->room;
    log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" %s", room->saved.name.text, member->name.text,
                     member->away ? "did not come back" : "left");
    size_t index = 0;
    while (room->members.items[index] != member) index++;
    LIST_REMOVE(room->members, index);
    room->present -= !member->away;
    room->emptied_ms = now_ms;
    if (member->listed) {
        room_mark_dirty(room, ROOM_DIRTY);
        outbox_post(&room->outbox, TO_EVERYONE,
                    &(Message){MSG_MEMBER_LEFT, .member_left = {member->id}});
    }
    if (member->part == PART_PLAYER) members_assign_seats(room);
    room->info_changed = true;
    if (room->owner == member) members_set_owner(room, NULL);
    member->session->member = NULL;
    free(member);
}
