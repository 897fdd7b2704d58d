/* What nodes.c, claims.c and directory.c need from each other. Each function is
 * a part of an operation that its caller ends. */
#pragma once

#include "server/db/fleet.h"
#include "server/db/sql/sql.h"

/* The columns of `live_nodes` that sql_read_node expects at the start of a row. */
#define NODE_COLUMNS "n.id, n.address, n.url, n.clients, n.rooms, n.load, n.is_overdue"
enum { NODE_COLUMN_COUNT = 7 };

FleetNode sql_read_node(SqlRows *row);

/* Appends the fence of each row, which has a claim's kind, subject, node and fence. */
void sql_read_fences(Db *db, SqlRows *rows, FenceList *fences);

/* Takes a claim if no live node has it, and appends its fence and its rooms. */
void sql_claim_if_free(Db *db, ClaimId id, int64_t node, TakenClaims *taken);

/* Counts the rooms of one address. */
RoomBytes sql_measure_address(Db *db, bool is_alone, uint64_t address);
