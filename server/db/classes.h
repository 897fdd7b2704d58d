/* The part of the database boundary that keeps classes. db.h states the rules for threads and
 * errors. A pupil's work is written with the commit of its room, unless the pupil has been removed.
 * The caller frees whatever these functions fill in, even if they fail. */
#pragma once

#include "server/store/claim.h"
#include "server/store/room_load.h"
#include "server/store/saved_class.h"

typedef struct Db Db;

/* ---- Classes ---- */

/* Sets `id` to 0 if no class has that code, of any kind. */
bool db_find_class(Db *db, const ClassCode *code, uint32_t *id, Error *err);

/* Appends an entry for each of the key's devices: the most recently used class first, and within a
 * class the latest device first. */
bool db_list_classes(Db *db, const PublicKey *key, ClassListing *listing, Error *err);

typedef struct {
    uint32_t id;
    uint64_t bytes; /* what it counts for in the quotas */
} StoredClass;

typedef LIST_OF(StoredClass) StoredClassList;

bool db_list_all_classes(Db *db, StoredClassList *all, Error *err);

/* Leaves `saved` all zeroes if there is no such class. */
bool db_read_class(Db *db, uint32_t id, SavedClass *saved, Error *err);

typedef struct {
    uint32_t assignment;
    Bytes file;
} ClassScene;

typedef LIST_OF(ClassScene) ClassSceneList;

/* Writes a class with the scenes of its new assignments, and gives a new class its id. If it has
 * fewer pupils than before, it erases all that was theirs. `saved->used_s` must be the uptime. It
 * fails if another node has written or deleted the class since `saved` was read. */
bool db_write_class(Db *db, const Fence *fence, SavedClass *saved, const ClassSceneList *new_scenes,
                    bool has_fewer_pupils, Error *err);

/* Erases all of a class, so that no file of the database still holds it. */
bool db_delete_class(Db *db, const Fence *fence, uint32_t id, Error *err);

/* Sets `id` to a class that was last used before that uptime, or to 0. */
bool db_find_unused_class(Db *db, uint64_t before_s, uint32_t *id, Error *err);

typedef struct {
    uint64_t classes, bytes;
} ClassUsage;

bool db_measure_classes(Db *db, uint64_t address, ClassUsage *at_address, ClassUsage *in_all,
                        Error *err);

bool db_read_class_scene(Db *db, uint32_t class_id, uint32_t assignment, Buffer *file, Error *err);

/* ---- Work ---- */

/* Appends one pupil's marks, in the order of their assignments. */
bool db_read_marks(Db *db, uint32_t class_id, uint32_t pupil, MarkHistoryList *marks, Error *err);

/* Leaves `work` all zeroes if the pupil has not opened the assignment. */
bool db_read_work(Db *db, WorkId id, Work *work, Error *err);

/* Reads the bare replay of the win of that attempt. It stays empty if there is none. */
bool db_read_work_replay(Db *db, WorkId id, uint32_t attempt, Buffer *replay, Error *err);

/* Reads the assignment's scene, and the work and the game if there are any. If the game is damaged,
 * it is left out and `is_damaged` is set. */
bool db_read_class_game(Db *db, WorkId id, RoomLoad *load, bool *is_damaged, Error *err);
