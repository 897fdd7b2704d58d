/* A pupil's side of `ferryctl play`: asking to join the class, choosing an assignment, and telling
 * the pupil what the teacher does. The console plays the games themselves. An Attendance starts
 * zeroed apart from its first three fields, which it borrows, and owns no memory. */
#pragma once

#include "client/ctl/play/format.h"

typedef struct {
    const char *name;   /* under which to ask to join, or NULL */
    const char *scene;  /* the assignment to play, or NULL for the next unsolved one */
    const char *record; /* where to save the inputs of the first game, or NULL */
    bool stays;         /* If there is nothing to play, it waits for the teacher. */
} AttendanceDef;

typedef struct {
    const AttendanceDef *def;
    const Format *format;
    Client *client;

    bool has_spoken;  /* It has printed something. */
    bool has_started; /* It has chosen the first assignment, or found that there is none. */
    bool is_finished; /* There is nothing to play, and it is not to wait. */

    /* The remaining fields are private. */
    bool has_enrolled, must_tell_code;
    uint32_t marked; /* the assignment whose new mark has yet to be printed, or 0 */
    /* What the pupil has been told. */
    bool is_paused, is_idle;
    uint32_t round;
    Mark mark;
} Attendance;

/* Takes the events about classes. Returns false if the pupil cannot go on. */
bool attendance_on_event(Attendance *attendance, const Event *event, Error *err);

/* Call this once a game has been entered and printed. */
void attendance_on_arrival(Attendance *attendance);

/* A mark arrives just before the state that earned it, and is printed after that state. */
void attendance_print_new_mark(Attendance *attendance);

bool attendance_is_waiting(const Attendance *attendance);

/* Joins the assignment that `typed` names, or the next unsolved one if it is empty. */
bool attendance_play_next(Attendance *attendance, const char *typed, Error *err);

void attendance_print_assignments(Attendance *attendance);
