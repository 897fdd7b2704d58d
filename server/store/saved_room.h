/* A room as the store sees it. A record owns its buffers and holds its scene, and points at nothing
 * that the room goes on changing. */
#pragma once

#include "common/game/room_permissions.h"
#include "common/scene/scene.h"
#include "server/session/session.h"
#include "server/store/key_list.h"
#include "server/store/race_state.h"
#include "server/store/win.h"

/* The new end of something that only grows. */
typedef struct {
    size_t from; /* `bytes` follow this much of what is stored */
    Buffer bytes;
} Tail;

typedef struct {
    Buffer save;
    Tail log;
    bool is_unlogged, was_stepped;
} GameImage;

typedef struct {
    uint32_t epoch, restarts;
    GameImage game;
    bool is_new;       /* this epoch is not stored yet */
    GameImage earlier; /* has no bytes if there is none, and in a change, unless `is_new` */
} SavedGame;

typedef struct {
    PublicKey key;
    uint32_t client_instance, id;
    Name name, wanted_name;
    bool bot;
    Part part;
    uint32_t game, seat, team;
    CommandReceipt receipts[COMMAND_WINDOW]; /* by number, round and round */
} SavedMember;

typedef struct {
    Name name;
    Scene *scene;
    bool scene_is_new; /* it is not the stored one */
    bool practice, is_recorded, has_password, paused;
    PasswordDigest password;
    uint32_t owner, last_member_id, last_epoch;
    RoomPermissions policy;
    PublicKey keeper;
    KeyList kicked, admitted;
    Race *race; /* NULL in a coop room */
    Tail results;
    WinList wins; /* that this change announces */
    LIST_OF(SavedGame) games;
    LIST_OF(SavedMember)
    members; /* those who are listed; the rest of an audience just joins again */
} SavedRoom;

typedef LIST_OF(SavedRoom) SavedRoomList;

/* `stored` may be NULL. A whole that has become shorter is taken to have begun again. */
Tail tail_of(const Buffer *whole, const Tail *stored);

/* Makes `change` whole, by taking over what it follows in `stored`. */
void record_absorb(SavedRoom *change, SavedRoom *stored);
void record_free(SavedRoom *record);
