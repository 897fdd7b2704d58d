/* The page for the projector, which tells pupils how to join the class. It shows no pupil's name,
 * since anyone who has the class's code can type one. A JoinPage starts as all zeroes. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    uint64_t copied_link; /* the hash of the link that was last copied */
} JoinPage;

/* Returns true if the teacher wants to see the roster. */
bool join_page_show(JoinPage *page, ScreenContext *ctx, Rect area);
