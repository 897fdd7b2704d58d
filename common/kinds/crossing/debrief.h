/* The debrief of a river crossing: the states and moves that a class went through, one best
 * solution, and each pupil's first mistake. It holds only those states, so it works for a puzzle of
 * any size. A first mistake is the first move that put the best cost out of reach. In a
 * puzzle that has no solution, it is the first move that broke a rule.
 *
 * The server builds a Debrief from its pupils' paths and writes it as rows, and a client reads it.
 * A Debrief starts as all zeroes, and owns its lists until debrief_free. */
#pragma once

#include "common/kinds/crossing/solver/graph.h"
#include "common/scene/scene.h"

#define DEBRIEF_NONE UINT32_MAX

typedef struct {
    CrossingState crossing; /* If it is lost, it is the loss after one move. */
    bool can_win;
    uint32_t cost_left;
} DebriefState;

typedef struct {
    uint32_t from, to; /* indexes of states */
    Buffer action;     /* an encoded `cross` */
    bool is_best;      /* It is a move of the one best solution that the debrief shows. */
    uint32_t pupils;   /* how many made it */
} DebriefMove;

typedef struct {
    uint32_t move;       /* its index */
    uint32_t turn;       /* the crossing's number, from 1; the lowest, if pupils differ */
    Buffer better;       /* an encoded `cross`, or empty if all had arrived or none can win */
    uint32_t extra_cost; /* what it added to the best cost, or 0 if it lost */
    uint32_t pupils;     /* how many made it as their first mistake */
} DebriefMistake;

typedef struct {
    uint32_t pupil;
    uint32_t mistake;        /* its index, or DEBRIEF_NONE */
    LIST_OF(uint32_t) moves; /* their indexes, in the order of play */
} DebriefPath;

typedef struct {
    LIST_OF(DebriefState) states; /* The start is first. */
    LIST_OF(DebriefMove) moves;
    LIST_OF(DebriefMistake) mistakes; /* the most common first */
    LIST_OF(DebriefPath) paths;       /* of the pupils who have made a crossing */
} Debrief;

/* The turns of one pupil, as common/classes/path.h stores them. */
typedef struct {
    uint32_t pupil;
    Bytes turns;
} PupilPath;

/* `solution` is from the kind's `solve`. This only reads its arguments, so any thread may call it.
 * Past the limits on states and moves, it leaves out moves that followed a first mistake before any
 * others. Returns false if memory runs out. */
bool debrief_build(Debrief *debrief, const Scene *scene, const void *solution,
                   const PupilPath *paths, size_t path_count);

void debrief_write(const Debrief *debrief, const Scene *scene, Buffer *rows);

/* Returns false unless every index and action in the rows is valid in the scene. */
bool debrief_read(Debrief *debrief, const Scene *scene, Bytes rows);

/* Builds the graph of the safe states that the debrief's moves reach from the start, with `next`
 * along its best solution. It has no nodes if the start breaks a rule. The caller frees it with
 * graph_free. Returns false if memory runs out. */
bool debrief_graph(const Debrief *debrief, const Scene *scene, StateGraph *graph);

void debrief_free(Debrief *debrief);
