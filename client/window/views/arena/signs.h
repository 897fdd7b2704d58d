/* What both views of an arena write over the scene: the labels of pieces, an arrow towards a goal
 * that is out of sight, and a word about a mishap. These functions keep no state. */
#pragma once

#include "client/window/views/arena/view_state.h"
#include "client/window/views/base/world_labels.h"

/* Returns labels that keep clear of the touch controls. */
WorldLabels signs_begin_labels(const ArenaView *view, const ViewFrame *frame, const Ui *ui);

/* Returns the untranslated label of a pad or a plate, or NULL if its appearance says enough. */
const char *piece_label(const ArenaSpec *spec, PieceType type, const Piece *piece);

/* Call this before adding other labels, so that they keep clear of it. */
void signs_point_to_goal(const ArenaView *view, const ViewFrame *frame, WorldLabels *labels,
                         Ui *ui);

/* Says for a moment that the time has run out, or that the player was sent back to the start. */
void signs_show_mishap(const ArenaView *view, const ViewFrame *frame, Ui *ui);

/* Shows a line at the bottom of the open space, unless a dialog is open. */
void signs_show_caption(const ViewFrame *frame, Ui *ui, const char *text);
