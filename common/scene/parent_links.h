/* A file's list of named things, each of which may name another as its "parent": the bodies of an
 * orrery, the nodes of a hierarchy. A Family is a plain value. */
#pragma once

#include "common/json/reader.h"
#include "protocol/protocol.h"

enum { MAX_LINKED_ITEMS = 64, NO_PARENT = MAX_LINKED_ITEMS };

typedef struct {
    uint32_t count;
    char names[MAX_LINKED_ITEMS][MAX_ID + 1];
    uint32_t parents[MAX_LINKED_ITEMS]; /* following them always ends at NO_PARENT */
} ParentLinks;

/* Reads each item's "name" and "parent", and reports repeated names, unknown parents and circles.
 * Its count is 0 unless the list has from 1 to `max` items. */
void parent_links_read(ParentLinks *links, const JsonValue *list, uint32_t max);

/* Adds an object with one member's "name" and "parent" to a list, and gives it. */
cJSON *parent_links_write(const ParentLinks *links, uint32_t member, cJSON *list);

/* The member that a value names. Otherwise it gives NO_PARENT, and a fault if the value is there.
 */
uint32_t parent_links_find(const ParentLinks *links, const JsonValue *name);
