#include "client/core/identity.h"

#include "common/text/unicode.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_FINGERPRINT_PREFIX = 9 }; /* the two groups of digits that a record has */

/* Stands for the room of a game played alone. No real name has a control character. */
static const Name ALONE = {.text = "\x01", .folded_hash = 1};

void identity_init(Identity *identity, IdentityDef def, const Profile *profile, const Name *name) {
    *identity = (Identity){key_pair_generate(), randombytes_random(), def, profile,
                           .name_hash = name->folded_hash};
}

void identity_free(Identity *identity) {
    key_lock_close(&identity->lock);
    free(identity->visits.items);
    sodium_memzero(identity, sizeof *identity);
}

unsigned identity_key_number(const Identity *identity) {
    return identity->lock.number;
}

static bool chooses_key(const Identity *identity) {
    return identity->profile && !identity->def.is_question && identity->def.key_number == 0;
}

static bool has_room(const Identity *identity) {
    return identity->room.text[0] != 0;
}

static bool is_alone(const Identity *identity) {
    return strcmp(identity->room.text, ALONE.text) == 0;
}

/* ---- Locking a key ---- */

/* One program at a time has a key on a server that does not share keys. */
static uint64_t login_use(const Identity *identity) {
    return key_use("login", identity->server.text, 0);
}

/* One program at a time has a key in a room. */
static uint64_t room_use(const Identity *identity, const Name *room) {
    return key_use("room", identity->server.text, room->folded_hash);
}

/* The programs that are in any room of the server share these two. */
static uint64_t playing_use(const Identity *identity) {
    return key_use("playing", identity->server.text, 0);
}

static uint64_t name_use(const Identity *identity) {
    return key_use("name", identity->server.text, identity->name_hash);
}

static void release_room(const Identity *identity, const KeyLock *lock) {
    if (lock->number == 0 || !has_room(identity)) return;
    key_lock_release(lock, room_use(identity, &identity->room));
    key_lock_release(lock, playing_use(identity));
    key_lock_release(lock, name_use(identity));
}

/* Programs that play at once under different names are different people, even in different rooms.
 * They share a key only if it already belongs in this room. */
static LockResult take_name(const Identity *identity, const KeyLock *lock, bool belongs_here,
                            Error *err) {
    LockResult result = key_lock_take(lock, name_use(identity), LOCK_SHARED, err);
    if (result == LOCK_TAKEN && !belongs_here && !key_lock_is_taken(lock, name_use(identity)))
        result = key_lock_take(lock, playing_use(identity), LOCK_EXCLUSIVE, err);
    if (result != LOCK_TAKEN) return result;
    result = key_lock_take(lock, playing_use(identity), LOCK_SHARED, err);
    /* Another program may have it exclusively for a moment, which is no reason to change keys. */
    return result == LOCK_BUSY ? LOCK_TAKEN : result;
}

static LockResult take_uses(const Identity *identity, const KeyLock *lock, bool belongs_here,
                            Error *err) {
    LockResult result = LOCK_TAKEN;
    if (!identity->server_shares_keys)
        result = key_lock_take(lock, login_use(identity), LOCK_EXCLUSIVE, err);
    if (result != LOCK_TAKEN || !has_room(identity)) return result;
    result = key_lock_take(lock, room_use(identity, &identity->room), LOCK_EXCLUSIVE, err);
    if (result == LOCK_TAKEN) result = take_name(identity, lock, belongs_here, err);
    if (result != LOCK_TAKEN) release_room(identity, lock);
    return result;
}

/* Changes nothing unless it succeeds. */
static LockResult take_key(Identity *identity, unsigned number, bool belongs_here, Error *err) {
    if (number == identity->lock.number)
        return take_uses(identity, &identity->lock, belongs_here, err);
    KeyLock lock;
    LockResult result = key_lock_open(&lock, identity->profile, number, err);
    if (result == LOCK_TAKEN) result = take_uses(identity, &lock, belongs_here, err);
    if (result == LOCK_TAKEN && !profile_read_key(identity->profile, number, &identity->keys, err))
        result = LOCK_FAILED;
    key_lock_close(result == LOCK_TAKEN ? &identity->lock : &lock);
    if (result != LOCK_TAKEN) return result;
    identity->lock = lock;
    identity->run = randombytes_random();
    return LOCK_TAKEN;
}

static bool is_free_in(const Identity *identity, unsigned number, const Name *room) {
    KeyLock lock;
    bool is_free = key_lock_open(&lock, identity->profile, number, &(Error){0}) == LOCK_TAKEN &&
                   !key_lock_is_taken(&lock, room_use(identity, room));
    key_lock_close(&lock);
    return is_free;
}

/* ---- Choosing a key ---- */

static bool is_preferred(const Identity *identity, const Visit *visit, const Visit *other) {
    bool has_name = visit->name_hash == identity->name_hash;
    if (has_name != (other->name_hash == identity->name_hash)) return has_name;
    if (visit->precedence != other->precedence) return visit->precedence > other->precedence;
    return visit->key_number < other->key_number;
}

static void sort_visits(const Identity *identity, Visits *visits) {
    for (size_t i = 1; i < visits->count; i++) {
        Visit visit = visits->items[i];
        size_t at = i;
        for (; at > 0 && is_preferred(identity, &visit, &visits->items[at - 1]); at--)
            visits->items[at] = visits->items[at - 1];
        visits->items[at] = visit;
    }
}

static void read_visits(Identity *identity) {
    Visits *visits = &identity->visits;
    visits->count = 0;
    Error err;
    if (!visits_read(identity->profile, room_use(identity, &identity->room), visits, &err))
        identity->warning = err;
    sort_visits(identity, visits);
}

static const Visit *find_visit(const Identity *identity, unsigned key_number) {
    for (size_t i = 0; i < identity->visits.count; i++)
        if (identity->visits.items[i].key_number == key_number) return &identity->visits.items[i];
    return NULL;
}

/* Tries the keys that this name has had in any room of the server, the lowest first. */
static LockResult take_key_of_name(Identity *identity, Error *err) {
    Visits visits = {0};
    visits_read(identity->profile, name_use(identity), &visits, &(Error){0});
    sort_visits(identity, &visits);
    LockResult result = LOCK_BUSY;
    for (size_t i = 0; result == LOCK_BUSY && i < visits.count; i++)
        result = take_key(identity, visits.items[i].key_number, false, err);
    free(visits.items);
    return result;
}

/* Tries the key that this program had before a reload, or when it last played alone. */
static LockResult take_earlier_key(Identity *identity, Error *err) {
    unsigned number = identity->def.preferred_key;
    identity->def.preferred_key = 0;
    if (number == 0 && is_alone(identity)) number = identity->alone_key;
    if (number == 0 || number > MAX_PROFILE_KEYS) return LOCK_BUSY;
    LockResult result = take_key(identity, number, true, err);
    identity->is_certain = result == LOCK_TAKEN && is_alone(identity);
    return result;
}

static bool choose_key(Identity *identity, Error *err) {
    LockResult result = LOCK_BUSY;
    if (identity->has_key) result = take_key(identity, identity->lock.number, true, err);
    if (result == LOCK_BUSY && has_room(identity)) result = take_earlier_key(identity, err);
    if (result == LOCK_BUSY && has_room(identity)) read_visits(identity);
    for (size_t i = 0; result == LOCK_BUSY && i < identity->visits.count; i++)
        result = take_key(identity, identity->visits.items[i].key_number, true, err);
    if (result == LOCK_BUSY && has_room(identity)) result = take_key_of_name(identity, err);
    for (unsigned number = FIRST_KEY; result == LOCK_BUSY && number <= MAX_PROFILE_KEYS; number++)
        result = take_key(identity, number, false, err);
    identity->has_key = result == LOCK_TAKEN;
    return result == LOCK_BUSY ? error_no_free_key(err) : result == LOCK_TAKEN;
}

bool identity_on_handshake(Identity *identity, const Fingerprint *server, uint8_t features,
                           Error *err) {
    identity->server = *server;
    identity->server_shares_keys = features & FEATURE_SHARED_KEYS;
    if (!identity->profile) return true;
    if (chooses_key(identity)) return choose_key(identity, err);
    unsigned number = identity->def.key_number;
    if (!identity->def.is_question || identity->server_shares_keys)
        return profile_read_key(identity->profile, number ? number : FIRST_KEY, &identity->keys,
                                err);
    /* Such a server would end the connection of any player who has the key. */
    identity->keys = key_pair_generate();
    return number == 0 || error_set(err, REASON_VERSION,
                                    "The server's version of Ferry is too old to answer that. Ask "
                                    "the host to upgrade.");
}

bool identity_choose_for_room(Identity *identity, const Name *room, Error *err) {
    identity_leave_room(identity);
    identity->room = room ? *room : ALONE;
    identity->has_key = false;
    if (!chooses_key(identity) || !identity->server.text[0] || choose_key(identity, err))
        return true;
    identity_leave_room(identity);
    return false;
}

void identity_leave_room(Identity *identity) {
    release_room(identity, &identity->lock);
    identity->room = (Name){0};
    identity->is_certain = identity->is_remembered = false;
    identity->visits.count = 0;
    identity->warning = (Error){0};
}

bool identity_use_first_key(Identity *identity, Error *err) {
    return identity->lock.number <= FIRST_KEY ||
           take_key(identity, FIRST_KEY, true, err) != LOCK_FAILED;
}

/* ---- Asking the server which key it knows ---- */

/* A damaged key is left out here. It is reported when it is chosen. */
static bool read_public_key(const Identity *identity, unsigned number, PublicKey *key) {
    KeyPair keys = {0};
    bool is_read = profile_read_key(identity->profile, number, &keys, &(Error){0});
    *key = keys.public_key;
    sodium_memzero(&keys, sizeof keys);
    return is_read;
}

/* Returns whether the room has seen this key and the chosen one as two people, by their names. */
static bool is_someone_else(const Identity *identity, unsigned number) {
    const Visit *own = find_visit(identity, identity->lock.number),
                *other = find_visit(identity, number);
    return own && own->name_hash == identity->name_hash && other && other->name_hash != 0 &&
           other->name_hash != identity->name_hash;
}

static void add_other_keys(Identity *identity, const KeyNumbers *all, bool are_free) {
    OtherKeys *others = &identity->other_keys;
    for (size_t i = 0; i < all->count && others->count < MAX_KEY_PREFIXES; i++) {
        unsigned number = all->items[i];
        PublicKey key;
        if (number == identity->lock.number || is_someone_else(identity, number) ||
            is_free_in(identity, number, &identity->room) != are_free ||
            !read_public_key(identity, number, &key))
            continue;
        others->numbers[others->count] = number;
        memcpy(others->prefixes[others->count++], key.bytes, KEY_PREFIX_SIZE);
    }
}

static Bytes list_other_keys(Identity *identity, bool is_wanted) {
    OtherKeys *others = &identity->other_keys;
    *others = (OtherKeys){0};
    KeyNumbers all = {0};
    if (is_wanted && chooses_key(identity) && identity->server_shares_keys)
        profile_list_keys(identity->profile, &all, &identity->warning);
    add_other_keys(identity, &all, true);
    others->free_count = others->count;
    add_other_keys(identity, &all, false);
    free(all.items);
    return (Bytes){(const uint8_t *)others->prefixes, (size_t)others->count * KEY_PREFIX_SIZE};
}

void identity_complete_login(Identity *identity, Message *login) {
    login->login.run = identity->run;
    login->login.shared = identity->server_shares_keys && chooses_key(identity);
    login->login.question = identity->server_shares_keys && identity->def.is_question;
    login->login.other_keys = list_other_keys(identity, !has_room(identity));
}

void identity_complete_join(Identity *identity, Message *join) {
    join->join.other_keys = list_other_keys(identity, !identity->is_certain);
    join->join.free_keys = identity->other_keys.free_count;
}

bool identity_can_take_seat(const Identity *identity, const Message *held_seat) {
    uint32_t key = held_seat->held_seat.key;
    Name room;
    return chooses_key(identity) && !has_room(identity) && key <= identity->other_keys.count &&
           name_parse(bytes_of_text(held_seat->held_seat.room), "", &room, &(Error){0}) &&
           is_free_in(identity, key ? identity->other_keys.numbers[key - 1] : identity->lock.number,
                      &room);
}

bool identity_expects_key(const Identity *identity, const Message *use_key) {
    return !identity->is_certain && has_room(identity) &&
           use_key->use_key.key <= identity->other_keys.free_count &&
           strcmp(use_key->use_key.room, is_alone(identity) ? "" : identity->room.text) == 0;
}

bool identity_use_key(Identity *identity, const Message *use_key, Error *err) {
    unsigned number = identity->other_keys.numbers[use_key->use_key.key - 1];
    LockResult result = take_key(identity, number, true, err);
    identity->is_certain = result == LOCK_TAKEN;
    return result != LOCK_FAILED;
}

/* ---- Remembering ---- */

bool identity_remember_room(Identity *identity, bool is_owner, Error *warning) {
    identity->is_certain = true;
    if (!chooses_key(identity) || identity->is_remembered) return true;
    identity->is_remembered = true;
    if (is_alone(identity)) identity->alone_key = identity->lock.number;
    /* Other programs may have entered since the key was chosen. */
    read_visits(identity);
    const Visit *old = find_visit(identity, identity->lock.number);
    Visit visit = {identity->lock.number, identity->name_hash, old ? old->precedence : 0};
    /* Alone, the lowest key stays the preferred one, since it has the player's personal bests. */
    bool goes_first = is_owner && !is_alone(identity);
    if (goes_first && visit.precedence == 0) visit.precedence = 1;
    for (size_t i = 0; goes_first && i < identity->visits.count; i++) {
        const Visit *other = &identity->visits.items[i];
        if (other != old && other->precedence >= visit.precedence)
            visit.precedence = other->precedence + 1;
    }
    visits_write(identity->profile, room_use(identity, &identity->room), &visit,
                 &identity->warning);
    visits_write(identity->profile, name_use(identity),
                 &(Visit){identity->lock.number, identity->name_hash, 0}, &identity->warning);
    *warning = identity->warning;
    identity->warning = (Error){0};
    return !warning->reason[0];
}

static void mark_records_of(const PublicKey *key, Leaderboard *board) {
    Fingerprint fingerprint = key_fingerprint(key);
    for (size_t i = 0; i < board->records.count; i++) {
        Record *record = &board->records.items[i];
        size_t size = strlen(record->fingerprint);
        record->yours |= size >= MIN_FINGERPRINT_PREFIX &&
                         strncmp(fingerprint.text, record->fingerprint, size) == 0;
    }
}

void identity_mark_records(const Identity *identity, Leaderboard *board) {
    KeyNumbers all = {0};
    if (identity->profile) profile_list_keys(identity->profile, &all, &(Error){0});
    for (size_t i = 0; i < all.count; i++) {
        PublicKey key;
        if (read_public_key(identity, all.items[i], &key)) mark_records_of(&key, board);
    }
    free(all.items);
    PersonalBest *best = &board->yours;
    for (size_t i = 0; i < board->records.count; i++) {
        const Record *record = &board->records.items[i];
        if (!record->yours || (best->place > 0 && best->place <= record->place)) continue;
        best->cost = record->cost;
        best->ticks = record->ticks;
        best->place = record->place;
        best->is_ranked = true;
        /* A record does not name its scene, and any text here means that there is a best. */
        if (!best->scene[0]) text_copy(best->scene, sizeof best->scene, "?");
    }
}
