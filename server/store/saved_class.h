/* What is stored of a class, apart from its scenes and its pupils' work. It is small and changes
 * seldom, so each change writes all of it. To store a new field, add it here and in saved_class.c.
 * A SavedClass starts as all zeroes, and owns its lists. Times that end in `_s` are uptimes. */
#pragma once

#include "common/classes/assignment.h"
#include "common/classes/listing.h"
#include "common/classes/pupil.h"
#include "common/classes/settings.h"
#include "common/net/keys.h"

enum { NO_PUPIL = 0 };

/* A key that has signed in as one person. A key may have done so as several. */
typedef struct {
    uint32_t id;
    PublicKey key;
    uint32_t pupil;      /* NO_PUPIL for a teacher */
    uint64_t asked_name; /* the folded hash of the name under which it asked to join, or 0 */
    uint64_t address;    /* the hash of the address from which it last signed in */
} Device;

typedef struct {
    uint32_t id;             /* The database chooses it. It is 0 for no class. */
    uint64_t used_s;         /* The database keeps this beside the image. */
    int64_t stored_checksum; /* of the image, as it was last read or written */
    char name[MAX_NAME + 1];
    uint64_t address; /* the hash of the address whose quota it counts against */
    ClassCode class_code, teacher_code;
    ClassSettings settings;
    PupilList pupils;           /* in the order in which they were added */
    AssignmentList assignments; /* None is ever removed, so the id of each is its place from 1. */
    LIST_OF(Device) devices;    /* the one that signed in longest ago first */
    uint32_t last_pupil, last_device;
    /* Every change raises the first. A change that pupils can see also raises the second. */
    uint32_t revision, pupils_revision;
    uint32_t round;             /* the assignment whose round is running or was the last, or 0 */
    uint64_t round_ends_s;      /* unless its clock stops before that */
    bool is_paused, is_showing; /* Either stops the clock. The second follows the Classroom. */
    uint64_t stopped_s;         /* when either last changed */
} SavedClass;

/* Each returns NULL if there is none. */
Device *saved_class_find_device(const SavedClass *saved, uint32_t id);
Assignment *saved_class_running_round(const SavedClass *saved);
/* The latest device with which the key has signed in as a pupil, or asked to be one. */
Device *saved_class_find_pupil_device(const SavedClass *saved, const PublicKey *key);

/* These two return NULL after setting the error. The pupil must have been approved. */
Pupil *saved_class_find_pupil(const SavedClass *saved, uint32_t id, Error *err);
Assignment *saved_class_find_assignment(const SavedClass *saved, uint32_t id, Error *err);

/* Finds the person whose own code this is. `pupil` is NO_PUPIL for the teachers' code. */
bool saved_class_find_owner(const SavedClass *saved, const ClassCode *code, uint32_t *pupil);

/* For both, `device` may be NULL, which stands for a visitor. */
ClassRole saved_class_role(const SavedClass *saved, const Device *device);
ListedClass saved_class_listing(const SavedClass *saved, const Device *device);

/* Whether a round is running and its time is not up. That stays true for up to a second after no
 * seconds are left, so that a round never ends before a pupil's clock says so. */
bool saved_class_has_time(const SavedClass *saved, uint64_t uptime_s);
uint32_t saved_class_seconds_left(const SavedClass *saved, uint64_t uptime_s);

/* Both return false if they fail. Reading leaves `id` and `used_s` as they are. */
bool saved_class_write(const SavedClass *saved, Buffer *image);
bool saved_class_read(Bytes image, SavedClass *saved);

void saved_class_free(SavedClass *saved);
