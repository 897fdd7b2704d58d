#include "server/room/sync/knocks.h"

#include "server/base/limits.h"

bool knock_is_waiting(const Room *room, const Knock *knock) {
    return knock->room_uid == room->saved.uid && room->saved.permissions.locked &&
           !key_list_has(&room->saved.admitted, &knock->key);
}

/* A client forgets its knocks when it stops being the owner, so only the owner is sent an end. */
static void tell_owner(Room *room, Knock *knock, bool is_waiting) {
    uint32_t owner = room->owner && !room->owner->away ? room->owner->id : 0;
    bool is_listed = knock->told_to == owner;
    knock->told_to = is_waiting ? owner : 0;
    if (!owner || is_listed == is_waiting) return;
    Fingerprint fingerprint = key_fingerprint(&knock->key);
    outbox_post(&room->outbox, owner,
                (Message){MSG_KNOCK, .knock = {knock->name.text, fingerprint.text, !is_waiting}});
}

static Knock *find_knock(const Room *room, const PublicKey *key) {
    const KnockList *knocks = room->services.knocks;
    for (size_t i = 0; i < knocks->count; i++)
        if (knocks->items[i].room_uid == room->saved.uid && keys_equal(&knocks->items[i].key, key))
            return &knocks->items[i];
    return NULL;
}

static bool has_space(const Room *room, uint64_t address) {
    const KnockList *knocks = room->services.knocks;
    size_t here = 0, here_from_address = 0, from_address = 0;
    for (size_t i = 0; i < knocks->count; i++) {
        bool is_here = knock_is_waiting(room, &knocks->items[i]),
             is_from_address = knocks->items[i].address == address;
        here += is_here;
        here_from_address += is_here && is_from_address;
        from_address += is_from_address;
    }
    return knocks->count < MAX_SERVER_KNOCKS && here < MAX_KNOCKS &&
           here_from_address < MAX_ROOM_KNOCKS_PER_ADDRESS && from_address < MAX_KNOCKS_PER_ADDRESS;
}

KnockOutcome knocks_add(Room *room, const Session *session, uint64_t now_ms) {
    KnockList *knocks = room->services.knocks;
    Knock *knock = find_knock(room, &session->key);
    if (!knock) {
        Knock added = {room->saved.uid, session->key, session->name,
                       .address = ip_limits_hash(session->address),
                       .room_name_hash = room->saved.name.folded_hash};
        if (!has_space(room, added.address) || !LIST_PUSH(*knocks, added)) return KNOCK_NONE;
        knock = &knocks->items[knocks->count - 1];
    }
    knock->tried_ms = now_ms;
    tell_owner(room, knock, true);
    return knock->told_to ? KNOCK_TOLD : KNOCK_KEPT;
}

void knocks_remove(Room *room, const PublicKey *key) {
    KnockList *knocks = room->services.knocks;
    Knock *knock = find_knock(room, key);
    if (!knock) return;
    tell_owner(room, knock, false);
    LIST_REMOVE(*knocks, (size_t)(knock - knocks->items));
}

/* An admitted knock stays until its key comes in, since a rollback may undo the admission. */
void knocks_notify(Room *room) {
    KnockList *knocks = room->services.knocks;
    size_t kept = 0;
    for (size_t i = 0; i < knocks->count; i++) {
        Knock *knock = &knocks->items[i];
        bool is_here = knock->room_uid == room->saved.uid;
        if (is_here) tell_owner(room, knock, knock_is_waiting(room, knock));
        if (is_here && !room->saved.permissions.locked) continue;
        if (kept++ != i) knocks->items[kept - 1] = *knock;
    }
    knocks->count = kept;
}

void knocks_notify_again(Room *room, const Member *member) {
    if (member != room->owner) return;
    const KnockList *knocks = room->services.knocks;
    for (size_t i = 0; i < knocks->count; i++)
        if (knocks->items[i].room_uid == room->saved.uid) knocks->items[i].told_to = 0;
    knocks_notify(room);
}

void knocks_expire(KnockList *knocks, const RoomPointers *rooms, uint64_t now_ms) {
    for (size_t i = knocks->count; i-- > 0;) {
        Knock *knock = &knocks->items[i];
        if (now_ms - knock->tried_ms < KNOCK_KEPT_MS) continue;
        for (size_t j = 0; j < rooms->count; j++)
            if (rooms->items[j]->saved.uid == knock->room_uid)
                tell_owner(rooms->items[j], knock, false);
        LIST_REMOVE(*knocks, i);
    }
}
