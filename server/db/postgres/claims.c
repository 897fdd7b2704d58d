/* Takes and releases the claims in `claims`. A claim is read first, and then changed only
 * if it is still as it was read, so no lock is held in between. */
#include "server/db/postgres/fleet_tables.h"

#include <stdlib.h>

/* Two nodes that want one claim at once need two tries: the loser's second one finds the winner. */
enum { CLAIM_TRIES = 2 };

#define CLAIM_ID(id) sql_integer((id).kind), sql_hash((id).subject)

void taken_claims_free(TakenClaims *taken) {
    free(taken->fences.items);
    db_contents_free(&taken->contents);
    *taken = (TakenClaims){0};
}

void sql_read_fences(Db *db, SqlRows *rows, FenceList *fences) {
    while (sql_next(db, rows)) {
        ClaimId id = {(ClaimKind)sql_column_integer(rows, 0),
                      (uint64_t)sql_column_integer(rows, 1)};
        Fence fence = {id, sql_column_integer(rows, 2), sql_column_integer(rows, 3)};
        if (!LIST_PUSH(*fences, fence)) sql_fail(db, SQL_NO_MEMORY);
    }
}

/* ---- Taking ---- */

/* A row of `claims`. It is all zeroes if there is none. */
typedef struct {
    int64_t node, fence;
    FleetNode live_owner; /* all zeroes if the claim is free to be taken */
} StoredClaim;

static StoredClaim read_claim(Db *db, ClaimId id) {
    SqlRows *row = sql_select(db,
                              "SELECT " NODE_COLUMNS ", c.node, c.fence FROM claims c"
                              "    LEFT JOIN live_claims l USING (kind, subject)"
                              "    LEFT JOIN live_nodes n ON n.id = l.node"
                              "    WHERE kind = ? AND subject = ?",
                              WITH(CLAIM_ID(id)));
    if (!sql_next(db, row)) return (StoredClaim){0};
    return (StoredClaim){sql_column_integer(row, NODE_COLUMN_COUNT),
                         sql_column_integer(row, NODE_COLUMN_COUNT + 1), sql_read_node(row)};
}

/* Gives the claim to `node`, or only reserves it, and sets the new fence. It fails if the claim has
 * changed, or if its previous owner is in the middle of a commit. */
static bool write_claim(Db *db, const StoredClaim *old, bool only_reserves, Fence *fence) {
#define NEW_FENCE "CASE ?4 WHEN 0 THEN nextval('fences') ELSE 0 END"
    SqlRows *row =
        old->node
            ? sql_select(db,
                         "UPDATE claims SET node = ?3, fence = " NEW_FENCE ", granted = now()"
                         "    WHERE (kind, subject) IN (SELECT kind, subject FROM claims"
                         "        WHERE kind = ?1 AND subject = ?2 AND node = ?5 AND fence = ?6"
                         "        FOR UPDATE SKIP LOCKED) RETURNING fence",
                         WITH(CLAIM_ID(fence->claim), sql_integer(fence->node),
                              sql_integer(only_reserves), sql_integer(old->node),
                              sql_integer(old->fence)))
            : sql_select(db,
                         "INSERT INTO claims VALUES (?1, ?2, ?3, " NEW_FENCE ", now())"
                         "    ON CONFLICT DO NOTHING RETURNING fence",
                         WITH(CLAIM_ID(fence->claim), sql_integer(fence->node),
                              sql_integer(only_reserves)));
    if (!sql_next(db, row)) return false;
    fence->number = sql_column_integer(row, 0);
    return true;
}

/* The rooms are read after the claim is taken, when their previous owner can no longer write. */
static bool take_claim(Db *db, ClaimId id, int64_t node, const StoredClaim *old,
                       TakenClaims *taken) {
    Fence fence = {id, node, 0};
    if (!write_claim(db, old, false, &fence)) return false;
    if (!LIST_PUSH(taken->fences, fence)) sql_fail(db, SQL_NO_MEMORY);
    sql_read_room_index(db,
                        sql_select(db,
                                   "SELECT " ROOM_INDEX_COLUMNS " FROM claimable_rooms"
                                   "    WHERE kind = ? AND subject = ?",
                                   WITH(CLAIM_ID(id))),
                        &taken->contents);
    return true;
}

void sql_claim_if_free(Db *db, ClaimId id, int64_t node, TakenClaims *taken) {
    StoredClaim old = read_claim(db, id);
    if (!old.live_owner.id) take_claim(db, id, node, &old, taken);
}

/* A claim that a dead node has left stays with the node that is asked, since its other clients are
 * already on their way. So does one that was reserved for a node which the client did not reach. */
static bool may_move(Db *db, const ClaimRequest *request, const StoredClaim *old) {
    if (!request->may_move || old->node) return false;
    SqlRows *row =
        sql_select(db, "SELECT max(occupied) FROM claimable_rooms WHERE kind = ? AND subject = ?",
                   WITH(CLAIM_ID(request->id)));
    return sql_next(db, row) &&
           (sql_column_is_null(row, 0) ? request->may_create : !sql_column_integer(row, 0));
}

/* A node reports its load only when it renews, so each claim since then counts as one client. */
static FleetNode find_least_loaded(Db *db, int64_t asking_node) {
    SqlRows *row =
        sql_select(db,
                   "SELECT " NODE_COLUMNS " FROM live_nodes n WHERE NOT is_overdue ORDER BY load +"
                   "    (SELECT count(*) FROM claims WHERE node = n.id AND granted > n.renewed),"
                   "    id = ? DESC, random() LIMIT 1",
                   WITH(sql_integer(asking_node)));
    return sql_next(db, row) ? sql_read_node(row) : (FleetNode){.id = asking_node};
}

/* Returns false if another node changed the claim in the meantime. */
static bool try_claiming(Db *db, ClaimRequest *request) {
    StoredClaim old = read_claim(db, request->id);
    request->owner = old.live_owner;
    if (request->owner.id && request->owner.id != request->node) {
        request->outcome = request->owner.is_overdue ? CLAIM_DELAYED : CLAIM_OWNED;
        return true;
    }
    if (may_move(db, request, &old)) request->owner = find_least_loaded(db, request->node);
    if (request->owner.id && request->owner.id != request->node) {
        request->outcome = CLAIM_OWNED;
        return write_claim(db, &old, true, &(Fence){request->id, request->owner.id, 0});
    }
    request->outcome = CLAIM_TAKEN;
    request->was_abandoned = old.fence > 0 && old.node != request->node;
    return take_claim(db, request->id, request->node, &old, &request->taken);
}

static void describe_rooms(Db *db, ClaimRequest *request) {
    const DbContents *contents = &request->taken.contents;
    if (request->id.kind == CLAIM_ROOM && contents->rooms.count > 0)
        request->address = contents->rooms.items[0].summary.address;
    else if (request->id.kind == CLAIM_ROOM)
        request->is_name_in_use = sql_select_integer(db, "SELECT alone FROM rooms WHERE id = ?",
                                                     WITH(sql_hash(request->id.subject)));
    request->address_bytes =
        sql_measure_address(db, request->id.kind == CLAIM_ALONE, request->address);
}

bool db_claim(Db *db, ClaimRequest *request, Error *err) {
    bool is_decided = false;
    for (int i = 0; i < CLAIM_TRIES && !is_decided; i++) is_decided = try_claiming(db, request);
    if (!is_decided) request->outcome = CLAIM_DELAYED;
    if (request->outcome == CLAIM_TAKEN && request->id.kind != CLAIM_CLASS)
        describe_rooms(db, request);
    return sql_finish(db, err);
}

bool db_inherit_claims(Db *db, int64_t node, int64_t predecessor, TakenClaims *taken, Error *err) {
    SqlValue own = sql_integer(node);
    sql_read_fences(
        db,
        sql_select(db,
                   "UPDATE claims SET node = ?, fence = nextval('fences'), granted = now()"
                   "    WHERE (kind, subject) IN (SELECT kind, subject FROM claims"
                   "        WHERE node = ? FOR UPDATE SKIP LOCKED)"
                   "    RETURNING kind, subject, node, fence",
                   WITH(own, sql_integer(predecessor))),
        &taken->fences);
    sql_read_room_index(db,
                        sql_select(db,
                                   "SELECT " ROOM_INDEX_COLUMNS " FROM claimable_rooms"
                                   "    JOIN claims USING (kind, subject) WHERE node = ?1"
                                   "    AND fence > 0",
                                   WITH(own)),
                        &taken->contents);
    sql_read_work_ids(db,
                      sql_select(db,
                                 "SELECT class, pupil, assignment FROM occupied_work JOIN claims"
                                 "    ON subject = class WHERE kind = ? AND node = ? AND fence > 0",
                                 WITH(sql_integer(CLAIM_CLASS), own)),
                      &taken->contents.occupied_work);
    return sql_finish(db, err);
}

/* ---- Releasing ---- */

bool db_release_claims(Db *db, const FenceList *fences, Error *err) {
    for (size_t i = 0; i < fences->count; i++)
        sql_run(db,
                "DELETE FROM claims WHERE (kind, subject) IN"
                "    (SELECT kind, subject FROM claims" WHERE_FENCE " FOR UPDATE SKIP LOCKED)",
                WITH(FENCE_VALUES(fences->items[i])));
    return sql_finish(db, err);
}
