/* Keeps the nodes' leases in `nodes`. */
#include "common/base/utf8.h"
#include "server/db/postgres/fleet_tables.h"

#include <inttypes.h>
#include <stdio.h>

ConnectionName db_connection_name(int64_t node) {
    ConnectionName name;
    snprintf(name.text, sizeof name.text, "ferryd %" PRId64, node);
    return name;
}

FleetNode sql_read_node(SqlRows *row) {
    FleetNode node = {.id = sql_column_integer(row, 0),
                      .clients = (uint32_t)sql_column_integer(row, 3),
                      .rooms = (uint32_t)sql_column_integer(row, 4),
                      .load = (uint32_t)sql_column_integer(row, 5),
                      .is_overdue = sql_column_integer(row, 6) != 0};
    text_copy(node.address, sizeof node.address, sql_column_text(row, 1));
    text_copy(node.url, sizeof node.url, sql_column_text(row, 2));
    return node;
}

static void read_nodes(Db *db, const char *query, FleetNodeList *nodes) {
    SqlRows *rows = sql_select(db, query, NO_VALUES);
    while (sql_next(db, rows))
        if (!LIST_PUSH(*nodes, sql_read_node(rows))) sql_fail(db, SQL_NO_MEMORY);
}

/* Another node's address is free once that node is overdue, or has no connection left. */
static bool take_address(Db *db, LeaseRenewal *renewal) {
    const FleetNode *node = &renewal->node;
    SqlValue address = sql_text(node->address);
    int64_t previous =
        sql_select_integer(db, "SELECT id FROM nodes WHERE address = ?", WITH(address));
    bool is_taken = sql_select_integer(
        db,
        "INSERT INTO nodes VALUES (?1, ?2, '', 0, 0, 0, now(), ?3 * interval '1 ms', false)"
        "    ON CONFLICT (address) DO UPDATE SET id = ?2, renewed = now(), lease = excluded.lease,"
        "        has_ended = false"
        "    WHERE NOT EXISTS (SELECT FROM live_nodes n JOIN pg_stat_activity"
        "        ON application_name = 'ferryd ' || n.id"
        "        WHERE n.address = ?1 AND NOT is_overdue) AND nodes.id = ?4 RETURNING 1",
        WITH(address, sql_integer(node->id), sql_integer(renewal->lease_ms),
             sql_integer(previous)));
    if (is_taken) renewal->predecessor = previous;
    return is_taken;
}

static bool update_node(Db *db, const LeaseRenewal *renewal) {
    const FleetNode *node = &renewal->node;
    return sql_select_integer(
        db,
        "UPDATE nodes SET url = ?, clients = ?, rooms = ?, load = ?, renewed = now(),"
        "    has_ended = ? > 0 WHERE id = ? RETURNING 1",
        WITH(sql_text(node->url), sql_integer(node->clients), sql_integer(node->rooms),
             sql_integer(node->load), sql_integer(renewal->is_leaving), sql_integer(node->id)));
}

/* A frozen node's transaction would hold its locks against the nodes that take over. */
static void end_transactions(Db *db, int64_t node) {
    sql_select_integer(db,
                       "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
                       "    WHERE application_name = ? AND xact_start IS NOT NULL",
                       WITH(sql_text(db_connection_name(node).text)));
}

static void end_expired_leases(Db *db) {
    SqlRows *rows =
        sql_select(db,
                   "UPDATE nodes SET has_ended = true WHERE id IN (SELECT id FROM node_states"
                   "    WHERE NOT has_ended AND NOT is_live FOR UPDATE SKIP LOCKED) RETURNING id",
                   NO_VALUES);
    while (sql_next(db, rows)) end_transactions(db, sql_column_integer(rows, 0));
}

static uint64_t share_uptime(Db *db, uint64_t uptime_s) {
    return (uint64_t)sql_select_integer(
        db,
        "WITH raised AS (UPDATE uptime SET seconds = ?1 WHERE ctid IN (SELECT ctid FROM uptime"
        "    WHERE seconds < ?1 FOR UPDATE SKIP LOCKED)) SELECT greatest(seconds, ?1) FROM uptime",
        WITH(sql_integer((int64_t)uptime_s)));
}

bool db_renew_lease(Db *db, LeaseRenewal *renewal, Error *err) {
    if (!update_node(db, renewal)) {
        renewal->is_address_taken = !(take_address(db, renewal) && update_node(db, renewal));
        if (renewal->predecessor) end_transactions(db, renewal->predecessor);
    }
    end_expired_leases(db);
    renewal->uptime_s = share_uptime(db, renewal->uptime_s);
    read_nodes(db, "SELECT " NODE_COLUMNS " FROM live_nodes n ORDER BY address", &renewal->nodes);
    if (renewal->wants_past)
        read_nodes(db,
                   "SELECT " NODE_COLUMNS " FROM node_states n"
                   "    WHERE NOT is_live AND renewed > now() - interval '1 day'",
                   &renewal->past_nodes);
    sql_read_fences(db,
                    sql_select(db,
                               "SELECT kind, subject, node, fence FROM claims"
                               "    WHERE node = ? AND fence > 0",
                               WITH(sql_integer(renewal->node.id))),
                    &renewal->fences);
    return sql_finish(db, err);
}
