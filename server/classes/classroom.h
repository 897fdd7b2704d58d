/* The classes that somebody is in. This module keeps each attendee's Attendance, their client and
 * the class's games in step with the stored class. Only the main thread uses it. */
#pragma once

#include "server/classes/state.h"

/* Returns NULL if the class has no classroom. */
Classroom *classroom_find(const ClassService *service, uint32_t class_id);

/* Takes over a class that the database has just read or written, and leaves `saved` all zeroes.
 * Whoever it no longer admits is disconnected. Returns its classroom, or NULL if memory runs out.
 */
Classroom *classroom_update(ClassService *service, SavedClass *saved);

/* Disconnects everyone in a class that has been deleted, and closes its games. */
void classroom_close(ClassService *service, uint32_t class_id);

/* Adds a session, or changes its device, which is 0 for a visitor. Fails if memory runs out. */
bool classroom_admit(Classroom *classroom, Session *session, uint32_t device);

/* Call when a session's connection ends. It accepts any session. */
void classroom_leave(Session *session);

/* Tells every attendee the class's status, and gives every game its rules. */
void classroom_refresh(Classroom *classroom);
void classroom_send_status(const Classroom *classroom, const Session *session);

/* The MarkListener of a ClassService. It has the pupil's other devices ask for their marks again.
 */
void classroom_on_mark_stored(void *service, const Room *room);

/* Whether the session may play or watch a game. A `pupil` of 0 asks for the session's own. */
bool classroom_check_game(const Session *session, uint32_t pupil, uint32_t assignment, WorkId *id,
                          Error *err);
ClassRules classroom_rules(const Classroom *classroom, uint32_t assignment);

/* Frees the classrooms that nobody is in, or else all of them. */
void classrooms_free_empty(ClassService *service);
void classrooms_free(ClassService *service);
