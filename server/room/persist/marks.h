/* Keeps the Work of a class's game in step with that game, so that each commit stores the pupil's
 * mark together with the moves that earned it. A class's game takes the place of a win's ranking,
 * and never reaches a leaderboard. The room owns its Work, and must have one. */
#pragma once

#include "server/room/state/room.h"

/* Counts whatever is new: an attempt, a turn, a loss or a win. Call after each change of the game.
 */
void marks_update(Room *room);

/* Call in each tick in which someone is present. It counts the pupil's time, measures their
 * progress, and delivers a teacher's hint. */
void marks_tick(Room *room);

/* Whether a class's puzzle should stand still between moves, so that slow work does not outgrow its
 * replay. The time of the pupil's mark is counted apart from that. This accepts any room. */
bool marks_is_idle(const Room *room);

/* Counts the current game, and every later one, as assisted. */
void marks_count_help(Room *room);

/* Applies the class's rules, which may be the same as before. */
void marks_set_rules(Room *room, ClassRules rules);
