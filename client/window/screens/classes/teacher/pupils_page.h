/* The roster: those who wait to be let in, and then the class's pupils. It also adds pupils, and
 * saves their printable cards. A PupilsPage starts as all zeroes, and owns its lists. */
#pragma once

#include "client/window/screens/classes/teacher/add_pupils_dialog.h"
#include "client/window/screens/classes/teacher/pupil_dialog.h"

typedef enum {
    ROSTER_DIALOG_NONE,
    ROSTER_DIALOG_ADD,
    ROSTER_DIALOG_APPROVE_ALL,
    ROSTER_DIALOG_TURN_AWAY_ALL,
    ROSTER_DIALOG_CARDS,
} RosterDialog;

/* A waiting pupil whose name looks like that of an approved one. */
typedef struct {
    uint32_t waiting, approved;
} Namesake;

typedef struct {
    RosterDialog dialog;
    AddPupilsDialog add;
    PupilDialog pupil;
    Buffer cards_path; /* where they were last saved */
    LIST_OF(Namesake) namesakes;
    uint64_t namesakes_of; /* a hash of the roster in which those were found */
    bool has_shifted;      /* It flips when a press will bring another row under the pointer. */
} PupilsPage;

void pupils_page_free(PupilsPage *page);
void pupils_page_close_dialogs(PupilsPage *page);

/* Call this in every pass, even while another page is shown. */
void pupils_page_poll(PupilsPage *page, const ScreenContext *ctx);
void pupils_page_show(PupilsPage *page, ScreenContext *ctx, Rect area);

/* Whether a dialog of its own shows the session's error. */
bool pupils_page_shows_error(const PupilsPage *page);
/* Returns a number below 256 that differs between its dialogs. */
unsigned pupils_page_number(const PupilsPage *page);
