/* Chooses the river crossing to debrief, and fetches its debrief. A DebriefSource starts as all
 * zeroes, must not move, and owns what it has fetched. */
#pragma once

#include "client/window/screens/classes/debrief/class_map.h"
#include "client/window/screens/classes/shared/assignment_scenes.h"

typedef struct {
    uint32_t assignment; /* 0 while it is being chosen, and if the class has no river crossing */
    bool is_teachers_choice;
    uint32_t round;                          /* the class's latest, when the teacher chose */
    uint32_t marks_request, debrief_request; /* 0 unless a reply is awaited */
    bool has_failed;
    AssignmentScenes scenes;
    Scene *scene; /* NULL unless `debrief` and `map` are those of the assignment */
    Debrief debrief;
    ClassMap map;
} DebriefSource;

bool assignment_has_debrief(const ClientClass *state, const Assignment *assignment);

/* Call this when the page is opened. Unless the teacher has chosen an assignment since the latest
 * round began, it changes to that round, or to a later lesson that pupils have worked on. */
void debrief_source_open(DebriefSource *source, ClientSession *session);
void debrief_source_choose(DebriefSource *source, ClientSession *session, uint32_t assignment);
/* Treats the present assignment as the teacher's choice. */
void debrief_source_keep(DebriefSource *source, const ClientClass *state);

/* The debrief that it has stays until the new one arrives. */
void debrief_source_refresh(DebriefSource *source, ClientSession *session);

/* Call this in each pass, to take the replies. */
void debrief_source_update(DebriefSource *source, ClientSession *session);

void debrief_source_free(DebriefSource *source);
