/* The bytes that the database keeps of a room. An EncodedRoom owns its buffers, and retains its
 * scene.
 *
 * The small fields make up the image, which every commit writes whole. The scene and the logs are
 * large or only grow, so a commit carries just what has changed in them. An
 * EncodedRoom shares nothing that the live room changes, so the database thread can use it. */
#pragma once

#include "server/store/room_summary.h"

#define OUT_OF_MEMORY "memory has run out"

/* The end of a buffer that only grows. */
typedef struct {
    size_t from; /* The number of stored bytes that come before `bytes`. */
    Buffer bytes;
} Tail;

typedef struct {
    uint32_t epoch;
    bool is_new; /* This epoch has not been stored yet. */
    Tail log;
    /* The game that a restart replaced, if any. A commit carries it only if `is_new` is set. */
    Buffer before_restart_state, before_restart_log;
} EncodedGame;

/* Who is in a room, for the lists of other nodes. */
typedef struct {
    uint32_t players, spectators;
    char owner[MAX_NAME + 1]; /* empty if the owner is not in the room */
} Occupancy;

typedef struct {
    Name name;
    Scene *scene;
    bool scene_is_new;
    bool covers_stored_games; /* The room has at least as many games as the database has. */
    RoomSummary summary;
    Occupancy occupancy;
    bool has_similar_summary; /* See encoded_room_has_similar_summary. */
    Buffer image;
    Buffer work; /* of a class's game, which stores it in place of its scene and summary */
    /* Copies of the fields that end the image, for room_image_write_end. */
    SavedMemberList members;
    Race *race;
    LIST_OF(EncodedGame) games;
} EncodedRoom;

/* True if a room that stays occupied has changed only in its size and its time of use, and only for
 * a few seconds. PostgreSQL then saves itself the writing of the summary. */
bool encoded_room_has_similar_summary(const EncodedRoom *change, const EncodedRoom *stored);

/* Moves a committed change into `stored`, which then matches the database again. */
void encoded_room_apply(EncodedRoom *stored, EncodedRoom *change);
void encoded_room_free(EncodedRoom *room);
