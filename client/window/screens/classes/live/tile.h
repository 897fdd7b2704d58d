/* One pupil's tile in the live view, and the words that describe how a pupil is getting on. These
 * functions keep no state. */
#pragma once

#include "client/window/screens/classes/shared/assignment_scenes.h"
#include "client/window/screens/shared/context.h"

/* Returns true if it is pressed. Its id is "tile 1" and so on, by the pupil's id. */
bool live_tile(ScreenContext *ctx, AssignmentScenes *scenes, Rect box, const LivePupil *pupil);

/* Draws the pupil's latest position, once its scene has arrived. */
void live_board_draw(ScreenContext *ctx, AssignmentScenes *scenes, Rect box,
                     const LivePupil *pupil);

/* Appends all that the tile shows but the name, as whole sentences. */
void live_pupil_describe(const ClientClass *state, const LivePupil *pupil, Buffer *out);

/* Whether the pupil has a game of the row's assignment. */
bool live_pupil_has_begun(const LivePupil *pupil);
