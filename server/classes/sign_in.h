/* Checks the code that a session has given, and keeps the devices of a class. A teacher's or a
 * pupil's code makes the session's key a device of that person. The class's code only makes the
 * session a visitor. This module owns nothing. */
#pragma once

#include "server/classes/job.h"

/* The name of every session that has given a code. */
#define ATTENDEE_NAME "(code)"

/* Starts to check the code in the session's Attendance. The session's messages must wait until that
 * ends, with `class_status` or with `goodbye`. */
void sign_in_begin(ClassService *service, Session *session);

static inline bool sign_in_is_pending(const Session *session) {
    return session_is_for_class(session) && !session->attendance.classroom;
}

/* The rest is for steps on the database thread, and changes the job's class. */

/* Makes the caller a new device of the pupil, or of NO_PUPIL, and sets `caller.device`. */
bool devices_add(ClassJob *job, uint32_t pupil, uint64_t asked_name);

/* Gives one pupil's devices to another. */
void devices_move(SavedClass *saved, uint32_t from, uint32_t to);

/* Gives the teachers a new code, and removes their devices apart from the one with the id `kept`.
 */
void replace_teacher_code(SavedClass *saved, uint32_t kept);

/* Removes the person's devices, apart from the one with the id `kept`. */
void devices_remove(SavedClass *saved, uint32_t pupil, uint32_t kept);
