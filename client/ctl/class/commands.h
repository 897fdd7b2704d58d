/* The commands of `ferryctl class`, which class.c lists. Each prints its result, or returns false
 * after setting the call's error. */
#pragma once

#include "client/ctl/class/call.h"

/* roster.c */
bool class_create(ClassCall *call);
bool class_list(ClassCall *call);
bool class_add(ClassCall *call);
bool class_pupils(ClassCall *call);
bool class_cards(ClassCall *call);
bool class_approve(ClassCall *call);
bool class_rename(ClassCall *call);
bool class_remove(ClassCall *call);
bool class_recode(ClassCall *call);
bool class_delete(ClassCall *call);

/* lessons.c */
bool class_assign(ClassCall *call);
bool class_assignments(ClassCall *call);
bool class_due(ClassCall *call);
bool class_withdraw(ClassCall *call);
bool class_status(ClassCall *call);
bool class_set(ClassCall *call);
bool class_start(ClassCall *call);
bool class_finish(ClassCall *call);
bool class_pause(ClassCall *call);
bool class_resume(ClassCall *call);
bool class_hint(ClassCall *call);

/* reports.c */
bool class_marks(ClassCall *call);
bool class_totals(ClassCall *call);
bool class_live(ClassCall *call);
bool class_debrief(ClassCall *call);
bool class_replay(ClassCall *call);
