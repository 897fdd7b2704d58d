/* The loading of one stored room, in two steps that both stay off the tick: the database reads its
 * bytes, and then any thread decodes them. A RoomLoad owns everything in it. */
#pragma once

#include "server/store/encoded_room.h"

typedef enum {
    LOAD_SUCCEEDED,
    LOAD_DAMAGED, /* The room's bytes are wrong, or missing. */
    LOAD_FAILED,  /* It may work another time, and `err` has a clause that says why not now. */
} LoadStatus;

typedef struct RoomLoad {
    Name name;
    void (*finish)(void *context, struct RoomLoad *load);
    void *context;

    LoadStatus status;
    Error err;
    Buffer scene_file;
    EncodedRoom stored; /* It has a scene only once it has been decoded. */
    SavedRoom saved;
} RoomLoad;

/* Parses the scene, unless `stored` has been given one, and fills in `saved`. It does nothing after
 * a failure. */
void room_load_decode(RoomLoad *load);

/* Makes a decoded room use an equal scene that is already in memory, in place of its own copy. */
void room_load_share_scene(RoomLoad *load, Scene *scene);

/* Tells the host that a damaged room is being set aside. */
void log_damaged_room(const Name *name);

void room_load_free(RoomLoad *load);
