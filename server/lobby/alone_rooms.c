#include "server/lobby/alone_rooms.h"

#include "server/lobby/sessions.h"
#include "server/lobby/stored_rooms.h"
#include "server/room/members/members.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

static bool is_room_of(const Room *room, const PublicKey *key) {
    return room->saved.is_alone && keys_equal(&room->saved.maker, key);
}

/* A crash can leave a key with an older room too, so both searches begin with the newest. */
Room *alone_rooms_find(const Server *server, const PublicKey *key) {
    for (size_t i = server->rooms.count; i-- > 0;) {
        Room *room = server->rooms.items[i];
        if (is_room_of(room, key) && !room_is_closing(room)) return room;
    }
    return NULL;
}

const RoomSummary *alone_rooms_find_stored(const Server *server, const PublicKey *key) {
    uint64_t maker = room_summary_maker(key);
    for (size_t i = server->stored.rooms.count; i-- > 0;) {
        const RoomSummary *room = &server->stored.rooms.items[i];
        if (room->is_alone && room->maker == maker) return room;
    }
    return NULL;
}

Name alone_rooms_make_name(void) {
    uint64_t number;
    randombytes_buf(&number, sizeof number);
    char text[MAX_NAME_CHARACTERS + 1];
    snprintf(text, sizeof text, "alone-%016" PRIx64, number);
    return name_from_text(text);
}

bool alone_rooms_join_needs_scene(const Session *session, const Message *join) {
    return !join->join.rejoin &&
           (join->join.scene.size > 0 || session->upload.size > 0 || session->loaded_scene);
}

bool alone_rooms_keeps_game(const Room *room, const Message *join, const Scene *scene) {
    const SavedRoom *saved = &room->saved;
    if (join->join.rejoin) return true;
    if (room->members.count == 0 && !saved_room_holds_work(saved)) return false;
    return !scene ||
           (!saved->was_left && saved->practice == join->join.practice &&
            bytes_equal(buffer_bytes(&scene->canonical), buffer_bytes(&saved->scene->canonical)));
}

/* Returns 0 if the key has no such seat. The client says that none of its programs uses the key, so
 * a connection that seems alive has only just been lost. */
static uint64_t seat_recency(const Server *server, Bytes prefix) {
    for (const Session *other = NULL; (other = server_next_session(server, prefix, other));) {
        const Member *member = other->member;
        if (member && member->room->saved.is_alone)
            return member->away ? member->away_since_ms + 1 : UINT64_MAX;
    }
    return 0;
}

bool alone_rooms_redirect(const Server *server, const Session *session, const Message *join) {
    Bytes others = join->join.other_keys;
    uint64_t latest = seat_recency(server, key_bytes(&session->key));
    uint32_t best = 0;
    for (uint32_t number = 1;
         number <= key_prefixes_count(others) && number <= join->join.free_keys; number++) {
        uint64_t recency = seat_recency(server, key_prefixes_get(others, number));
        if (recency <= latest) continue;
        latest = recency;
        best = number;
    }
    if (best == 0 || session->is_question) return false;
    session_send(session, &(Message){MSG_USE_KEY, .use_key = {"", best}});
    return true;
}

void alone_rooms_close_older(Server *server, const Session *session, const Room *newest) {
    for (size_t i = 0; i < server->rooms.count; i++) {
        Room *room = server->rooms.items[i];
        if (room == newest || !is_room_of(room, &session->key)) continue;
        room->is_closed = true;
        while (room->members.count > 0) {
            Member *member = room->members.items[0];
            if (member->session != session) server_replace_client(server, member->session);
            members_leave(member, server->now_ms);
        }
    }
    for (const RoomSummary *stored; (stored = alone_rooms_find_stored(server, &session->key));)
        stored_rooms_close(server, stored);
}
