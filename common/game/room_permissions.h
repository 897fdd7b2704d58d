/* What a room's owner allows, as both ends hold it. A plain value. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool chat;   /* for others than the owner */
    bool hints;  /* and the map, the review and "show me" */
    bool undo;   /* and redo */
    bool boards; /* spectators of a race see them; the owner always does */
    bool keep;   /* the room stays its owner's after they have gone */
    bool locked; /* against newcomers */
} RoomPermissions;

#define DEFAULT_PERMISSIONS                                                                        \
    ((RoomPermissions){.chat = true, .hints = true, .undo = true, .boards = true})
