/* What a class's teachers allow, for both the server and the client. It is a plain value. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool chat;       /* Pupils may write to the whole class. */
    bool hints;      /* hints, the map, and the review of a lost game */
    bool undo;       /* undo and redo */
    bool real_names; /* Classmates and the projector show names, and not nicknames. */
    bool joining;    /* The class's code lets someone ask to join. */
} ClassSettings;

#define DEFAULT_CLASS_SETTINGS ((ClassSettings){.undo = true, .joining = true})
