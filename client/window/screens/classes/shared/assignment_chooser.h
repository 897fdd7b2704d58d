/* A dialog in which a teacher chooses one of the class's assignments, with the newest first. A long
 * list can be searched. An AssignmentChooser is a plain value that starts as all zeroes. */
#pragma once

#include "client/window/screens/shared/context.h"
#include "client/window/ui/widgets/text_field.h"

typedef struct {
    bool is_open; /* The page sets this, and disables its own widgets while it is set. */
    TextField search;
} AssignmentChooser;

typedef struct {
    const char *title;
    const char *none; /* labels a first choice, which gives 0; or NULL for no such choice */
    bool (*offers)(const ClientClass *state, const Assignment *assignment); /* NULL for all */
} AssignmentChooserDef;

/* Shows the dialog if it is open. Returns true when the teacher has changed or confirmed `chosen`.
 * The rows have the ids "assignment 0", "assignment 1" and so on, by the assignments' ids. */
bool assignment_chooser_show(AssignmentChooser *chooser, ScreenContext *ctx,
                             AssignmentChooserDef def, uint32_t *chosen);

typedef struct {
    char text[MAX_TITLE + 64];
} AssignmentLabel;

/* Such as "3. Market Day". The number tells two assignments of one scene apart. */
AssignmentLabel assignment_label(const Assignment *assignment);
/* Such as "Round" or "Due 2027-01-15". */
AssignmentLabel assignment_note(const Assignment *assignment);
