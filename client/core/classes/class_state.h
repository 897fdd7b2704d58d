/* A client's copy of its class. Only the server's messages change it, and the program only reads
 * it. A ClientClass starts as all zeroes, and owns its lists. */
#pragma once

#include "common/classes/listing.h"
#include "common/classes/mark.h"
#include "common/classes/pupil.h"
#include "common/classes/settings.h"

/* The latest `class_status`. A visitor and a waiting pupil get only the fields down to `revision`.
 */
typedef struct {
    char name[MAX_NAME + 1];
    ClassRole role;
    uint32_t you; /* your id as a pupil, or 0 */
    /* For a visitor, it is the pupil as whom this device last signed in, or empty. */
    char your_name[MAX_NAME + 1];
    char nickname[MAX_NAME + 1];
    ClassCode your_code, class_code; /* A pupil is not told the class's code. */
    ClassSettings settings;
    uint32_t revision;
    bool is_paused, has_raised_hand;
    uint32_t round; /* the assignment whose round is running or was the last, or 0 */
    bool is_round_running;
    uint32_t seconds_left; /* Use class_status_seconds_left, which counts down. */
    uint64_t received_ms;
    uint32_t shown_pupil, shown_assignment; /* what a teacher is showing to the class, or 0 */
    bool is_replay_shown;                   /* If not, it is that pupil's live board. */
} ClassStatus;

/* One row of a teacher's live view. */
typedef struct {
    uint32_t pupil;
    Presence presence;
    bool has_raised_hand;
    bool is_solved, has_distance;
    uint32_t assignment; /* that the row is about, or 0 */
    uint32_t attempts, losses;
    uint32_t distance; /* the lowest cost of winning from where the pupil is */
    uint32_t percent;
    uint32_t stalled_seconds; /* since the pupil last got further than ever before */
    Status status;            /* of their latest game */
    uint8_t view[MAX_VIEW];   /* of a turn-based game, for scene_stream_view */
    size_t view_size;
} LivePupil;

typedef LIST_OF(LivePupil) LivePupils;

/* The higher it is, the more the pupil needs help. A second without progress adds 1. */
uint64_t live_pupil_need(const LivePupil *pupil);

typedef struct {
    bool has_status;
    ClassStatus status;

    /* For pupils and teachers, the client keeps these up to date by itself. */
    bool has_overview;
    PupilList pupils;           /* only for a teacher */
    AssignmentList assignments; /* For a pupil, it has only the open ones. */

    /* A pupil's own marks are kept up to date too. A teacher's are the gradebook, as of the last
     * `ask_marks`. They are sorted by pupil and then by assignment. */
    MarkList marks;

    /* As of the last `ask_live`, with those who most need help first: raised hands, then pupils who
     * are playing by how stuck they are, then those who have not begun, are away or have finished.
     */
    LivePupils live;
} ClientClass;

void client_class_set_status(ClientClass *state, const Message *message, uint64_t now_ms);

/* Each takes the rows of a reply, and returns false if they are malformed or memory runs out. */
bool client_class_read_overview(ClientClass *state, Bytes rows);
bool client_class_read_marks(ClientClass *state, Bytes rows);
bool client_class_read_live(ClientClass *state, Bytes rows);
bool class_listing_read(ClassListing *listing, Bytes rows);

/* Adds or replaces one mark. Returns false if memory runs out. */
bool client_class_put_mark(ClientClass *state, Mark mark);

void client_class_free(ClientClass *state);

uint32_t class_status_seconds_left(const ClassStatus *status, uint64_t now_ms);

/* The mark has only its ids if that work has not begun. */
Mark client_class_mark(const ClientClass *state, uint32_t pupil, uint32_t assignment);

/* Whether the pupil has won the latest round in time. A late win can be bettered if it is run
 * again. */
bool client_class_has_won_round(const ClientClass *state);

/* For a pupil: the running round unless they have solved it, or else their first unsolved homework,
 * or else the first round that they missed. Returns NULL if they have solved everything. */
const Assignment *client_class_next_assignment(const ClientClass *state);
