/* A file's list of named things, each of which may name another as its "parent": the bodies of an
 * orrery, the nodes of a hierarchy. A Family is a plain value. */
#pragma once

#include "common/json/reader.h"
#include "protocol/protocol.h"

enum { MAX_RELATIVES = 64, NO_PARENT = MAX_RELATIVES };

typedef struct {
    uint32_t count;
    char names[MAX_RELATIVES][MAX_ID + 1];
    uint32_t parents[MAX_RELATIVES]; /* following them always ends at NO_PARENT */
} Family;

/* Reads each item's "name" and "parent", and reports repeated names, unknown parents and circles.
 * Its count is 0 unless the list has from 1 to `most` items. */
void family_read(Family *family, const JsonValue *list, uint32_t most);

/* Adds an object with one member's "name" and "parent" to a list, and gives it. */
cJSON *family_write(const Family *family, uint32_t member, cJSON *list);

/* The member that a value names. Otherwise it gives NO_PARENT, and a fault if the value is there.
 */
uint32_t family_choose(const Family *family, const JsonValue *name);
