/* Reads a list of named items, each of which may name another as its "parent", such as the bodies
 * of an orrery or the nodes of a hierarchy. ParentLinks is a plain value. */
#pragma once

#include "common/json/reader.h"
#include "protocol/protocol.h"

enum { MAX_LINKED_ITEMS = 64, NO_PARENT = MAX_LINKED_ITEMS };

typedef struct {
    uint32_t count;
    char names[MAX_LINKED_ITEMS][MAX_ID + 1];
    uint32_t parents[MAX_LINKED_ITEMS]; /* following these always ends at NO_PARENT */
} ParentLinks;

/* Reads each item's "name" and "parent", and reports repeated names, unknown parents and cycles.
 * The count is 0 unless the list has from 1 to `max` items. */
void parent_links_read(ParentLinks *links, const JsonValue *list, uint32_t max);

/* Appends an object with one item's "name" and "parent" to a list, and returns it. */
cJSON *parent_links_write(const ParentLinks *links, uint32_t index, cJSON *list);

/* Returns the index of the item that a value names, or NO_PARENT. Reports an unknown name. */
uint32_t parent_links_find(const ParentLinks *links, const JsonValue *name);
