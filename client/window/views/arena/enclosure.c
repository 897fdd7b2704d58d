#include "client/window/views/arena/enclosure.h"

#include "client/window/views/arena/draw_context.h"

#include <stdlib.h>

enum { MAX_CELLS = 1 << 16 };

/* A probe this small, that takes steps this short, gets through any gap that a mover can. */
static const double CELL = 0.5, PROBE_RADIUS = 0.1;

typedef struct {
    int column, row;
} Cell;

typedef struct {
    Vec3 corner; /* where the probe is in the first cell */
    int columns, rows;
    bool is_reached[MAX_CELLS];
    Cell waiting[MAX_CELLS];
    size_t waiting_count;
} FloodFill;

/* Gives false if the cell is outside the region. */
static bool reach(FloodFill *flood, Cell cell) {
    if (cell.column < 0 || cell.column >= flood->columns || cell.row < 0 || cell.row >= flood->rows)
        return false;
    bool *is_reached = &flood->is_reached[cell.row * flood->columns + cell.column];
    if (!*is_reached) flood->waiting[flood->waiting_count++] = cell;
    *is_reached = true;
    return true;
}

static bool stays_inside(FloodFill *flood, const Level *level) {
    static const Cell steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    while (flood->waiting_count > 0) {
        Cell from = flood->waiting[--flood->waiting_count];
        Capsule probe = sphere_at_foot(
            vec_add(flood->corner, vec(from.column * CELL, 0, from.row * CELL)), PROBE_RADIUS);
        for (const Cell *step = steps; step < steps + COUNT_OF(steps); step++) {
            Hit hit;
            if (!level_sweep(level, probe, vec(step->column * CELL, 0, step->row * CELL), &hit) &&
                !reach(flood, (Cell){from.column + step->column, from.row + step->row}))
                return false;
        }
    }
    return true;
}

bool players_are_enclosed(const ArenaSpec *spec, Bounds region) {
    if (spec->has_bounds) return true;
    int columns = (int)((region.high.x - region.low.x) / CELL) + 1,
        rows = (int)((region.high.z - region.low.z) / CELL) + 1;
    FloodFill *flood = (double)columns * rows <= MAX_CELLS ? calloc(1, sizeof *flood) : NULL;
    if (!flood) return false;
    flood->corner = vec_from_v3(v3_offset(region.low, 0, MOVER_RADIUS - PROBE_RADIUS, 0));
    flood->columns = columns;
    flood->rows = rows;
    for (uint32_t i = 0; i < spec->spawn_count; i++) {
        Vec3 cells = vec_scale(vec_sub(spec->spawns[i], flood->corner), 1 / CELL);
        reach(flood, (Cell){(int)lround(cells.x), (int)lround(cells.z)});
    }
    bool is_enclosed = stays_inside(flood, &spec->level);
    free(flood);
    return is_enclosed;
}
