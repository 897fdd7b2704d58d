/* The gradebook's table, whose names and headings stay put. It scrolls down smoothly and sideways
 * by whole columns, and draws only what is in view. A MarkTable is a plain value that starts as all
 * zeroes. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    uint32_t columns[MAX_ASSIGNMENTS]; /* the ids of the assignments */
    size_t column_count;
    size_t first, visible; /* the columns that are in view */
    double dragged;        /* sideways, since the columns last moved */
} MarkTable;

/* Call this when the marks or the assignments have changed. If the newest column was in view, it
 * still is. */
void mark_table_find_columns(MarkTable *table, const ClientClass *state);

/* Call this before the next two in each pass. It sets how many columns are in view. */
void mark_table_fit(MarkTable *table, const Ui *ui, double width);

/* Moves the view, as far as there are columns. */
void mark_table_scroll(MarkTable *table, long columns);

/* There must be a column. A cell's id is "mark PUPIL ASSIGNMENT", and pressing it opens the replay.
 */
void mark_table_show(MarkTable *table, ScreenContext *ctx, Rect area);
