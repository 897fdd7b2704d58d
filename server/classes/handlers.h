/* The handlers of class requests, which requests.c chooses among. Each borrows its job.
 *
 * A ClassDbStep runs on the database thread, after requests.c has read the caller's class into the
 * job and checked the caller's role in it. A ClassContinuation runs on the main thread, with a
 * caller whose role has been checked, and must finish the job or start its next step. */
#pragma once

#include "server/classes/job.h"

/* roster.c: classes and the people in them. The first three are for callers in no class. */
ClassDbStep list_classes, create_class, forget_class;
ClassDbStep enrol, add_pupils, approve_pupils, rename_pupil, remove_pupils, replace_code;
ClassDbStep rename_class, configure_class, delete_class;
ClassContinuation finish_enrolling;

/* lessons.c: assignments, rounds and pauses. */
ClassDbStep set_due, withdraw_assignment, start_round, end_round, pause_class;

/* Ends a round or a pause whose time is up, and stops the clock while something is shown. It is the
 * server's own step, which reads the class itself. Its `data` is the `is_showing`. */
ClassDbStep advance_clock;
bool clock_needs_advancing(const SavedClass *saved, bool is_showing, uint64_t uptime_s);

/* A pause or a showing that a teacher has forgotten must not keep pupils from their homework. */
bool clock_has_stood_too_long(const SavedClass *saved, uint64_t uptime_s);

/* assign.c: a new lesson. Its scenes are opened and solved before the database has its turn. */
ClassContinuation prepare_lesson;
ClassDbStep add_lesson;

/* reports.c and debrief.c: what is read from a class's work. */
ClassDbStep read_overview, read_marks, read_scene, read_replay, read_paths;
ClassContinuation check_replay_request, finish_replay, build_debrief;

/* live.c: what happens only while people are connected. */
ClassContinuation prepare_live_view, show_work, send_hint, raise_hand, say_to_class;
ClassDbStep read_live_view;

/* Sends a line of chat to everyone in the speaker's class. */
bool class_chat(const Session *speaker, Bytes typed, Error *err);
