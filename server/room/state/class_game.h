/* The part of a class's game that is not stored. Such a game is a room of its own, for one pupil
 * and one assignment. It has no owner and no name that anyone can join, and follows the rules that
 * server/classes gives it. Both types are plain values. */
#pragma once

#include "common/classes/assignment.h"
#include "common/classes/settings.h"

typedef struct {
    ClassSettings settings;
    bool is_paused;
    bool is_after_round; /* A win would be late, because the assignment's round is over. */
    Assignment assignment;
} ClassRules;

typedef struct {
    ClassRules rules;
    uint32_t idle_ticks;   /* since the pupil last did anything */
    uint32_t paused_ticks; /* for overrunning the tick */
    bool has_hint_waiting; /* from a teacher, until the puzzle is solved and nothing moves */
    bool was_stopped;      /* as its members were last told */
} ClassGame;
