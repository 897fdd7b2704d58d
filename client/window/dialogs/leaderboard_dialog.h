/* Records in the window: the dialog of a scene's board, which is a page of the chooser, and the
 * marks of what you have solved. They are the visited server's, or else those of solo play. */
#pragma once

#include "client/window/screens/scene_picker/apply.h"

/* leaderboard_dialog.c */

/* From the chooser or from a screen. With an empty id it begins at the first scene. */
void records_open(App *app, const char *id);
/* Gives true if the scene on show was chosen, to be played. */
bool leaderboard_dialog_show(App *app, const RoomList *listing, SceneChoice *choice);

/* rows.c: gives the record that was pressed, or NULL. */
enum { RECORD_ROW = 28 };
const Record *record_rows(Ui *ui, Rect area, const Leaderboard *board, size_t *first);

/* marks.c */

/* Call each frame. */
void records_follow(App *app);
const PersonalBests *records_solved(const App *app);
/* Where your win ranked, for the card of a game that is won. */
void records_ranking_row(App *app, Card *card);
