/* A pupil on a class's roster, for both the server and the client. A Pupil is a plain value. */
#pragma once

#include "common/classes/code.h"
#include "common/codec/message.h"

typedef struct {
    uint32_t id; /* It is never reused in its class. */
    char name[MAX_NAME + 1], nickname[MAX_NAME + 1];
    ClassCode code;  /* The nickname and the code are empty while the pupil waits. */
    bool is_waiting; /* They have asked to join, and no teacher has approved that yet. */
} Pupil;

typedef LIST_OF(Pupil) PupilList;

/* Returns NULL if there is none. */
Pupil *pupil_list_find(const PupilList *pupils, uint32_t id);
size_t pupil_list_count(const PupilList *pupils, bool are_waiting);

/* What classmates see, and what belongs on a projector. */
static inline const char *pupil_shown_name(const Pupil *pupil, bool real_names) {
    return real_names ? pupil->name : pupil->nickname;
}

/* The message points into the pupil. */
Message pupil_to_message(const Pupil *pupil);
Pupil pupil_from_message(const Message *message);
