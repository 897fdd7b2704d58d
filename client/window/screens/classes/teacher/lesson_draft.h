/* The page on which a teacher puts a new lesson together. The draft is kept until the server has
 * accepted it. A LessonDraft starts as all zeroes, and owns its list. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    SceneChoice choice;
    char title[MAX_TITLE + 1];
} DraftScene;

typedef struct {
    bool is_open;
    LIST_OF(DraftScene) scenes;
    bool is_live; /* If not, it is homework. */
    TextField due, minutes;
    uint32_t request;
    bool has_shifted; /* It flips when a press brings another row under the pointer. */
} LessonDraft;

void lesson_draft_open(LessonDraft *draft, ScreenContext *ctx);
void lesson_draft_add(LessonDraft *draft, ScreenContext *ctx, const SceneChoice *choice);
void lesson_draft_free(LessonDraft *draft);

/* Adds a button for each of the manual's ready lessons, which opens the draft with its scenes. Call
 * this only while the draft has none. */
void lesson_draft_offer_ready(LessonDraft *draft, ScreenContext *ctx, Card *card);

/* Call this in every pass, even while another page is shown. */
void lesson_draft_poll(LessonDraft *draft, const ScreenContext *ctx);
/* It also shows the scene picker, if that is open. */
void lesson_draft_show(LessonDraft *draft, ScreenContext *ctx, Rect area);
