/* The part of the database boundary that turns a single server's database into a fleet's. */
#pragma once

#include "server/db/db.h"

typedef struct {
    const char *label; /* such as "rooms" */
    uint64_t rows;
} ImportCount;

/* It starts as all zeroes, and its caller frees the list. */
typedef struct {
    LIST_OF(ImportCount) counts;
    uint64_t rows; /* of all tables */
} ImportReport;

/* Copies all of `from`, which db_open has loaded as `contents`, into `to`, which must be empty and
 * come from db_connect. It commits only if each row reads back the same. It closes both. `err` gets
 * a whole sentence. */
bool db_import(Db *from, const DbContents *contents, Db *to, ImportReport *report, Error *err);
