/* The quotas that keep classes from filling the disk: one for the whole server, and one for the
 * classes that were made from each address. Nothing ever gives way at them. These are steps for the
 * database thread, and own nothing. */
#pragma once

#include "server/classes/job.h"

/* For a new class, from the caller's address. */
bool class_quotas_check_new_class(ClassJob *job, Db *db);

/* For new pupils or assignments in the job's class. */
bool class_quotas_check_growth(ClassJob *job, Db *db);

/* Work that has been assigned may pass the quotas, so this fails only when they are far exceeded.
 */
bool class_quotas_check_play(ClassJob *job, Db *db, uint64_t class_address);
