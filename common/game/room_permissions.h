/* What a room's owner allows, for both the server and the client. It is a plain value. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool chat;   /* members other than the owner may chat */
    bool hints;  /* hints, the map, the review and "show me" */
    bool undo;   /* undo and redo */
    bool boards; /* spectators see the racers' games; the owner always does */
    bool keep;   /* nobody stands in for the owner while they are absent */
    bool locked; /* newcomers cannot join */
} RoomPermissions;

#define DEFAULT_PERMISSIONS                                                                        \
    ((RoomPermissions){.chat = true, .hints = true, .undo = true, .boards = true})
