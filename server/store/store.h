/* How the main thread asks for stored rooms and results. server/storage.c serves the requests from
 * the database, and the unit tests serve them from memory. Each request is answered by one call of
 * its `finish`, on the main thread, and sees every commit that had been flushed before it. */
#pragma once

#include "server/store/room_load.h"
#include "server/store/round.h"

typedef struct {
    void (*load_room)(void *context, RoomLoad *load);
    void (*request_results)(void *context, ResultRequest *request);
    void *context;
} Store;
