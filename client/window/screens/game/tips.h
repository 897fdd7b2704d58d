/* The tips that teach a newcomer the controls. They are shown one at a time, each until the player
 * has done once what it says. The user's settings record which tips have been learned. */
#pragma once

#include "client/window/screens/shared/context.h"

/* A plain value that starts as all zeroes. */
typedef struct {
    const Tip *current; /* NULL if there is none */
    uint64_t shown_since_ms;
    bool was_shown; /* in this pass */
} Tips;

/* Call late in each pass, with the movement that the player asked for in it. */
void tips_update(Tips *tips, ScreenContext *ctx, RawInput input);

/* Returns the current tip for the device in use, translated but with its {keys} still to fill in,
 * or NULL if there is none. The tip then counts as shown in this pass. */
const char *tips_take_text(Tips *tips, const ScreenContext *ctx);
