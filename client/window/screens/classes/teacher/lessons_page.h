/* The class's lessons, the newest first, with a dialog that changes one assignment. It shows the
 * draft of a new lesson in place of the list. A LessonsPage starts as all zeroes, and owns that
 * draft. */
#pragma once

#include "client/window/screens/classes/teacher/lesson_draft.h"

typedef struct {
    LessonDraft draft;
    uint32_t assignment; /* whose dialog is open, or 0 */
    TextField due;
    bool is_due_for_lesson; /* The date is for each assignment of its lesson. */
    uint32_t change_request, start_request;
} LessonsPage;

void lessons_page_free(LessonsPage *page);

/* Call this in every pass, even while another page is shown. Returns true once, when a round that
 * it asked for has started. */
bool lessons_page_poll(LessonsPage *page, const ScreenContext *ctx);
void lessons_page_show(LessonsPage *page, ScreenContext *ctx, Rect area);

/* Returns a number below 256 that differs between its pages and dialogs. */
unsigned lessons_page_number(const LessonsPage *page);
