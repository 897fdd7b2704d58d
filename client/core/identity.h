/* Decides which of a profile's keys a client logs in with. A player gets the key that the profile
 * used in that room before, and otherwise the first key that is free. A key is not free in a room
 * where another program has it. Programs that play under one name in different rooms share a key,
 * if the server allows that, and such a server also says if the room knows another key better.
 * Playing alone counts as one room, so two programs that do it have a key and a game each.
 * A question locks no key, so it never affects a player's choice.
 *
 * An Identity owns its lock and borrows the profile. Without a profile it has a throwaway key. */
#pragma once

#include "client/core/os/key_lock.h"
#include "client/core/os/visits.h"
#include "client/core/state/leaderboards.h"
#include "common/text/name.h"

typedef struct {
    bool is_question; /* The client will not join a room. */
    /* The key that must be used, which is not locked, or 0 to let the Identity choose. On a server
     * without shared keys, a question fails if it names a key, and otherwise uses a throwaway. */
    unsigned key_number;
    /* The key to try first for the first room, or 0. A reloaded page gives the one that it had. */
    unsigned preferred_key;
} IdentityDef;

/* The other keys that a `login` or a `join` names. Those that are free come first. */
typedef struct {
    unsigned numbers[MAX_KEY_PREFIXES];
    uint8_t prefixes[MAX_KEY_PREFIXES][KEY_PREFIX_SIZE];
    uint32_t count, free_count;
} OtherKeys;

typedef struct {
    KeyPair keys;
    uint32_t run; /* for the login; it changes with the key */
    /* The remaining fields are private. */
    IdentityDef def;
    const Profile *profile;
    uint64_t name_hash;
    Fingerprint server; /* empty until the first handshake */
    bool server_shares_keys;
    KeyLock lock;
    Name room;          /* empty outside a room */
    bool has_key;       /* The locked key was chosen for `room`. */
    bool is_certain;    /* The room has confirmed that key. */
    bool is_remembered; /* This stay in the room has been saved. */
    unsigned alone_key; /* The key with which this program last played alone, or 0. */
    Visits visits;      /* to `room`, the preferred one first */
    OtherKeys other_keys;
    Error warning; /* about the visits; it waits until the room is entered */
} Identity;

void identity_init(Identity *identity, IdentityDef def, const Profile *profile, const Name *name);
void identity_free(Identity *identity);

/* Returns the number of the key that the Identity has chosen, or 0 if it has chosen none. */
unsigned identity_key_number(const Identity *identity);

/* Call this in each handshake, once the server is trusted. It sets `keys`. */
bool identity_on_handshake(Identity *identity, const Fingerprint *server, uint8_t features,
                           Error *err);

/* Call these before each `join` of a new room, and after leaving it. Choosing may change `run`, and
 * the client must then connect again. `room` is NULL for a game played alone. */
bool identity_choose_for_room(Identity *identity, const Name *room, Error *err);
void identity_leave_room(Identity *identity);

/* Outside a room, changes to the profile's first key. That may change `run` too. */
bool identity_use_first_key(Identity *identity, Error *err);

/* These fill in the fields about keys, which then point into the Identity. */
void identity_complete_login(Identity *identity, Message *login);
void identity_complete_join(Identity *identity, Message *join);

/* Returns whether a `held_seat` is one that no running program of the profile has. */
bool identity_can_take_seat(const Identity *identity, const Message *held_seat);

/* Returns whether a `use_key` answers the latest join. */
bool identity_expects_key(const Identity *identity, const Message *use_key);
/* Changes to that key, unless another program has taken it since. Then send the join again. */
bool identity_use_key(Identity *identity, const Message *use_key, Error *err);

/* Remembers the key for the room that was just entered. A failure does not stop play. */
bool identity_remember_room(Identity *identity, bool is_owner, Error *warning);

/* Marks the records of all the profile's keys as the player's own. */
void identity_mark_records(const Identity *identity, Leaderboard *board);
