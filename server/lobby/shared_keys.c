#include "server/lobby/shared_keys.h"

#include "server/lobby/sessions.h"
#include "server/room/members/members.h"

/* How well a room knows a key, from the least to the best. */
typedef enum { KEY_UNKNOWN, KEY_VISITOR, KEY_KICKED, KEY_MAKER, KEY_OWNER, KEY_MEMBER } KeyRank;

static Member *find_member(const Room *room, Bytes prefix) {
    for (size_t i = 0; i < room->members.count; i++)
        if (key_has_prefix(&room->members.items[i]->session->key, prefix))
            return room->members.items[i];
    return NULL;
}

static bool list_has_prefix(const KeyList *list, Bytes prefix) {
    for (size_t i = 0; i < list->count; i++)
        if (key_has_prefix(&list->items[i], prefix)) return true;
    return false;
}

static bool is_kicked(const SavedRoom *room, Bytes prefix) {
    for (size_t i = 0; i < room->kicked.count; i++)
        if (key_has_prefix(&room->kicked.items[i].key, prefix)) return true;
    return false;
}

static bool is_visitor(const SavedRoom *room, Bytes prefix) {
    for (size_t i = 0; i < room->people.count; i++)
        if (key_has_prefix(&room->people.items[i].key, prefix)) return true;
    for (uint32_t i = 0; room->race && i < room->race->entrant_count; i++)
        if (key_has_prefix(&room->race->entrants[i].key, prefix)) return true;
    return list_has_prefix(&room->admitted, prefix);
}

static KeyRank rank_of(const Room *room, Bytes prefix) {
    const SavedRoom *saved = &room->saved;
    if (is_kicked(saved, prefix)) return KEY_KICKED;
    if (find_member(room, prefix)) return KEY_MEMBER;
    if (key_has_prefix(&saved->permanent_owner, prefix)) return KEY_OWNER;
    if (key_has_prefix(&saved->maker, prefix)) return KEY_MAKER;
    return is_visitor(saved, prefix) ? KEY_VISITOR : KEY_UNKNOWN;
}

typedef struct {
    uint32_t number; /* in the join's `other_keys`, or 0 for the session's own key */
    KeyRank rank;
} RankedKey;

/* A key that is not free counts only if it was kicked, so that a kicked player does not get back in
 * by keeping that key busy. */
static RankedKey best_known_key(const Session *session, const Room *room, const Message *join) {
    Bytes others = join->join.other_keys;
    if (others.size == 0) return (RankedKey){0};
    RankedKey best = {0, rank_of(room, key_bytes(&session->key))};
    for (uint32_t number = 1; number <= key_prefixes_count(others); number++) {
        KeyRank rank = rank_of(room, key_prefixes_get(others, number));
        if (rank > best.rank && (number <= join->join.free_keys || rank == KEY_KICKED))
            best = (RankedKey){number, rank};
    }
    return best;
}

bool shared_keys_redirect(const Session *session, const Room *room, const Name *name,
                          const Message *join) {
    RankedKey best = best_known_key(session, room, join);
    if (best.number == 0 || best.rank == KEY_KICKED || session->is_question) return false;
    session_send(session, &(Message){MSG_USE_KEY, .use_key = {name->text, best.number}});
    return true;
}

static void take_over(Server *server, Session *session, Member *member) {
    if (session->member) members_leave(session->member, server->now_ms);
    server_replace_client(server, member->session);
    member->session->member = NULL;
    member->session = session;
    session->member = member;
}

bool shared_keys_prepare_join(Server *server, Session *session, Room *room, const Message *join,
                              Error *err) {
    if (session->is_question)
        return error_set(err, REASON_NOT_ALLOWED,
                         "A client that logged in only to ask questions cannot join a room.");
    RankedKey best = room ? best_known_key(session, room, join) : (RankedKey){0};
    if (best.number > 0 && best.rank == KEY_KICKED)
        return error_set(err, REASON_KICKED,
                         "A player of your profile was kicked out of the room \"%s\" by its owner.",
                         room->saved.name.text);
    Member *member = room ? find_member(room, key_bytes(&session->key)) : NULL;
    if (!member && session->is_provisional && !server_check_client_limits(server, session->ip, err))
        return false;
    session->is_provisional = false;
    if (member && member->session != session) take_over(server, session, member);
    return true;
}
