#include "server/fleet/directory.h"

#include <stdlib.h>

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to ListJob */
    Fleet *fleet;
    bool is_alone;
    ListedRoomList rooms;
} ListJob;

static void free_rooms(ListedRoomList *rooms) {
    for (size_t i = 0; i < rooms->count; i++) {
        room_summary_free(&rooms->items[i].summary);
        free(rooms->items[i].node);
    }
    free(rooms->items);
}

void directory_free(Fleet *fleet) {
    for (size_t i = 0; i < COUNT_OF(fleet->directories); i++)
        free_rooms(&fleet->directories[i].rooms);
}

static bool run_listing(DbJob *db_job, Db *db) {
    ListJob *job = (ListJob *)db_job;
    return db_list_rooms(db, job->is_alone, &job->rooms, &db_job->err);
}

static void finish_listing(DbJob *db_job) {
    ListJob *job = (ListJob *)db_job;
    Fleet *fleet = job->fleet;
    RoomDirectory *directory = &fleet->directories[job->is_alone];
    free_rooms(db_job->succeeded ? &directory->rooms : &job->rooms);
    if (db_job->succeeded) directory->rooms = job->rooms;
    directory->has_failed = !db_job->succeeded;
    directory->is_loading = false;
    directory->fresh_until_ms = *fleet->now_ms + fleet_answer_lifetime_ms(fleet) +
                                (db_job->succeeded ? fleet_reuse_ms(db_job) : 0);
    free(job);
}

bool directory_is_fresh(Fleet *fleet, bool is_alone) {
    RoomDirectory *directory = &fleet->directories[is_alone];
    if (!fleet_is_on(fleet) || *fleet->now_ms < directory->fresh_until_ms) return true;
    if (directory->is_loading && fleet->is_reachable) return false;
    ListJob *job = fleet->is_reachable ? malloc(sizeof *job) : NULL;
    if (!job) {
        directory->has_failed = true;
        return true;
    }
    *job = (ListJob){{.run = run_listing, .finish = finish_listing}, fleet, .is_alone = is_alone};
    directory->is_loading = true;
    db_submit(&fleet->db, &job->job);
    return false;
}

bool directory_expire(Fleet *fleet) {
    RoomDirectory *named = &fleet->directories[false], *alone = &fleet->directories[true];
    if (fleet->is_reachable && (named->is_loading || alone->is_loading)) return false;
    named->fresh_until_ms = alone->fresh_until_ms = 0;
    return true;
}
