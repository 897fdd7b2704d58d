/* Questions about all the fleet's rooms, whichever node holds them: lists, quotas and expiry. */
#include "common/base/utf8.h"
#include "server/base/limits.h"
#include "server/db/postgres/fleet_tables.h"

#include <stdlib.h>
#include <string.h>

/* These two are about the row `r` of `claimable_rooms`. */
#define IS_FREE                                                                                    \
    "NOT EXISTS (SELECT FROM live_claims c WHERE c.kind = r.kind AND c.subject = r.subject)"
#define IS_ABANDONED "occupied = 0 AND fate <> ?1"

/* ---- Quotas ---- */

#define SELECT_BYTES                                                                               \
    "SELECT sum(bytes)::bigint, (sum(bytes) FILTER (WHERE " IS_ABANDONED "))::bigint"              \
    "    FROM claimable_rooms r WHERE alone = ?2"

static RoomBytes read_bytes(Db *db, SqlRows *row) {
    if (!sql_next(db, row)) return (RoomBytes){0};
    return (RoomBytes){(uint64_t)sql_column_integer(row, 0), (uint64_t)sql_column_integer(row, 1)};
}

RoomBytes sql_measure_address(Db *db, bool is_alone, uint64_t address) {
    return read_bytes(
        db, sql_select(db, SELECT_BYTES " AND address = ?3",
                       WITH(sql_integer(FATE_KEPT), sql_integer(is_alone), sql_hash(address))));
}

bool db_measure_rooms(Db *db, bool is_alone, RoomBytes *bytes, Error *err) {
    *bytes = read_bytes(
        db, sql_select(db, SELECT_BYTES, WITH(sql_integer(FATE_KEPT), sql_integer(is_alone))));
    return sql_finish(db, err);
}

/* ---- Choosing rooms. Each query gives the kinds and subjects of their claims. ---- */

/* The order is that of eviction_rank in server/lobby/quotas.c. An abandoned room that a node holds
 * is not counted, since that node may be evicting it. */
static SqlRows *select_rooms_to_evict(Db *db, const RoomChoice *choice) {
    return sql_select(
        db,
        "WITH counted AS (SELECT *, " IS_ABANDONED " AS is_abandoned, address = ?3 AS is_own"
        "        FROM claimable_rooms r WHERE alone = ?2 AND (NOT (" IS_ABANDONED ") OR " IS_FREE
        ")),"
        "    usage AS (SELECT sum(bytes) AS in_all, sum(bytes) FILTER (WHERE is_own) AS own"
        "        FROM counted),"
        "    ranked AS (SELECT kind, subject, is_own, sum(bytes) OVER (ORDER BY is_own DESC, keep,"
        "            is_own AND maker = ?4 DESC, CASE WHEN is_own THEN bytes / ?7 END DESC, written"
        "            ROWS UNBOUNDED PRECEDING) - bytes AS freed FROM counted WHERE is_abandoned)"
        "SELECT kind, subject FROM ranked, usage"
        "    WHERE in_all - freed > ?6 OR (is_own AND own - freed > ?5) ORDER BY freed LIMIT ?8",
        WITH(sql_integer(FATE_KEPT), sql_integer(choice->is_alone), sql_hash(choice->address),
             sql_hash(choice->maker), sql_integer((int64_t)choice->address_bytes),
             sql_integer((int64_t)choice->server_bytes), sql_integer(STORED_ROOM_OVERHEAD),
             sql_integer(MAX_CHOSEN_ROOMS)));
}

static SqlRows *select_expired_rooms(Db *db, const RoomChoice *choice) {
    return sql_select(
        db,
        "SELECT kind, subject FROM claimable_rooms r WHERE " IS_FREE
        "    AND CASE occupied WHEN 0 THEN used + CASE fate WHEN ?1 THEN ?2"
        "        WHEN ?3 THEN ?4 ELSE 0 END <= ?5 ELSE used < ?6 END LIMIT ?7",
        WITH(sql_integer(FATE_KEPT), sql_integer(room_fate_seconds(FATE_KEPT)),
             sql_integer(FATE_ABANDONED), sql_integer(room_fate_seconds(FATE_ABANDONED)),
             sql_integer((int64_t)choice->uptime_s),
             sql_integer((int64_t)choice->occupied_before_s), sql_integer(MAX_CHOSEN_ROOMS)));
}

/* A node's claims wait for as long as its row does, in case it restarts. */
static void delete_old_rows(Db *db) {
    sql_run(db,
            "DELETE FROM nodes WHERE id IN (SELECT id FROM node_states WHERE NOT is_live"
            "    AND renewed < now() - interval '1 day' FOR UPDATE SKIP LOCKED)",
            NO_VALUES);
    sql_run(db,
            "DELETE FROM claims WHERE (kind, subject) IN (SELECT kind, subject FROM claims"
            "    WHERE granted < now() - interval '1 minute'"
            "    AND (fence = 0 OR node NOT IN (SELECT id FROM nodes)) FOR UPDATE SKIP LOCKED)",
            NO_VALUES);
}

static SqlRows *select_rooms(Db *db, const RoomChoice *choice) {
    if (choice->type == ROOMS_TO_EVICT) return select_rooms_to_evict(db, choice);
    if (choice->type == ROOM_NAMED)
        return sql_select(db, "SELECT kind, subject FROM claimable_rooms WHERE id = ?",
                          WITH(sql_hash(choice->name_hash)));
    delete_old_rows(db);
    return select_expired_rooms(db, choice);
}

bool db_claim_rooms(Db *db, int64_t node, const RoomChoice *choice, TakenClaims *taken,
                    size_t *chosen, Error *err) {
    SqlRows *rows = select_rooms(db, choice);
    for (*chosen = 0; sql_next(db, rows); ++*chosen) {
        ClaimId id = {(ClaimKind)sql_column_integer(rows, 0),
                      (uint64_t)sql_column_integer(rows, 1)};
        sql_claim_if_free(db, id, node, taken);
    }
    return sql_finish(db, err);
}

/* ---- Listing ---- */

bool db_measure_fleet(Db *db, FleetSize *size, Error *err) {
    SqlRows *row = sql_select(
        db, "SELECT pg_database_size(current_database()), count(*) FROM rooms WHERE alone = 0",
        NO_VALUES);
    if (sql_next(db, row))
        *size =
            (FleetSize){(uint64_t)sql_column_integer(row, 0), (uint64_t)sql_column_integer(row, 1)};
    return sql_finish(db, err);
}

/* Expects the summary and its checksum, the occupancy and the node. It skips a damaged room. */
static void read_listed_room(Db *db, SqlRows *row, ListedRoomList *rooms) {
    Bytes summary = sql_column_bytes(row, 0);
    if (sql_checksum(summary) != sql_column_integer(row, 1)) return;
    ListedRoom room = {0};
    if (!sql_column_is_null(row, 5)) {
        room.node = strdup(sql_column_text(row, 5));
        room.occupancy.players = (uint32_t)sql_column_integer(row, 2);
        room.occupancy.spectators = (uint32_t)sql_column_integer(row, 3);
        text_copy(room.occupancy.owner, sizeof room.occupancy.owner, sql_column_text(row, 4));
    }
    if (room_summary_read(summary, &room.summary) && LIST_PUSH(*rooms, room)) return;
    room_summary_free(&room.summary);
    free(room.node);
    sql_fail(db, SQL_NO_MEMORY);
}

bool db_list_rooms(Db *db, bool is_alone, ListedRoomList *rooms, Error *err) {
    SqlRows *rows = sql_select(
        db,
        "SELECT summary, hash, players, spectators, owner, n.address FROM claimable_rooms r"
        "    LEFT JOIN live_claims c ON c.kind = r.kind AND c.subject = r.subject AND fence > 0"
        "        AND occupied > 0"
        "    LEFT JOIN nodes n ON n.id = node"
        "    WHERE alone = ? AND (occupied > 0 OR fate <> ?)"
        "    ORDER BY node IS NULL, written DESC LIMIT ?",
        WITH(sql_integer(is_alone), sql_integer(FATE_CLOSED), sql_integer(MAX_LISTED_ROOMS)));
    while (sql_next(db, rows)) read_listed_room(db, rows, rooms);
    return sql_finish(db, err);
}
