/* Implements --record: it saves the game log that the server sends as an inputs file. The file
 * holds the latest attempt, except that an attempt which was not won never replaces one which was.
 * A copy is kept of what the file held before this run, of the last attempt at each scene, and of
 * each scene's best win.
 * A Recorder starts zeroed, borrows its path, owns its log and retains its scene. */
#pragma once

#include "client/core/state/event.h"
#include "client/core/state/room.h"

typedef struct {
    Buffer bytes;
    size_t whole_size, entries; /* the size and number of the entries that have fully arrived */
    uint32_t last_tick;
    bool has_moves, is_full;
    size_t bytes_saved; /* by all the saves of this attempt */
} RecordedLog;

typedef struct {
    uint32_t cost, ticks;
} AttemptScore;

/* What was last written to the file. */
typedef struct {
    bool is_won;
    bool is_best;             /* No win that was saved since the scene's text changed is better. */
    AttemptScore best;        /* of those wins */
    uint64_t scene, scene_id; /* hashes of the scene's text and of its id */
    size_t size;
    uint64_t hash;
} SavedAttempt;

typedef struct {
    const char *path; /* NULL while nothing is being recorded */
    Scene *scene;     /* NULL until the state of the logged game has arrived */
    uint32_t epoch, tick;
    Status status;
    AttemptScore score;
    RecordedLog log;
    bool is_saved; /* the file holds all of this attempt */
    SavedAttempt saved;
    size_t copies, copied_bytes;
} Recorder;

/* Checks that the file can be written, without changing its content. */
bool recorder_start(Recorder *recorder, const char *path, Error *err);

/* Each of these may save the file. A failure is reported to the listener as news. */
void recorder_receive(Recorder *recorder, const Message *logged, const EventListener *listener);
void recorder_update(Recorder *recorder, const ClientRoom *room, uint32_t server_tick,
                     const EventListener *listener);
void recorder_stop(Recorder *recorder, const EventListener *listener);
