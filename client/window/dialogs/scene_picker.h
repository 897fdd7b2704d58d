/* The gallery, which is the "All puzzles" dialog. It has a grid of the listed scenes, a field for a
 * puzzle's id or a file's path, and a page for the leaderboards. It lists the scenes of the
 * session's server, or the shipped scenes when there is no session. The App owns one picker, and
 * the screens open and show it. While it is open, the screen beneath should ignore input.
 *
 * In a class it chooses a scene for a lesson, so it offers and accepts only those that can be
 * assigned, and has no leaderboards. For the maker, it offers the shipped crossings. */
#pragma once

#include "client/window/render/renderer.h"
#include "client/window/session/progress.h"
#include "client/window/session/replay_player.h"
#include "client/window/session/scene_watcher.h"
#include "client/window/views/host.h"

typedef struct ScenePicker ScenePicker;

typedef enum { PICKER_CLOSED, PICKER_SCENES, PICKER_LEADERBOARD } ScenePickerPage;

/* The picker borrows all six, and sets `watcher` to watch a file that the user chooses. Returns
 * NULL if memory runs out. */
ScenePicker *scene_picker_create(Ui *ui, const ViewHost *host, ClientSession *session,
                                 SceneWatcher *watcher, LocalLeaderboard *local,
                                 Progress *progress);
void scene_picker_destroy(ScenePicker *picker);

/* The scene with this id is highlighted and gets the focus. The id may be empty. If the shipped
 * scenes cannot be loaded, it still opens, but sets the session's error and returns false. */
bool scene_picker_open(ScenePicker *picker, const char *id);
/* Opens it to choose a crossing that the maker starts from. */
void scene_picker_open_for_maker(ScenePicker *picker);
/* Acts as if the path had been typed into the open picker and entered. */
void scene_picker_enter_path(ScenePicker *picker, const char *path);
/* If the picker was closed, it closes again with the leaderboard. */
void scene_picker_open_leaderboard(ScenePicker *picker, const char *id);
void scene_picker_close(ScenePicker *picker);

ScenePickerPage scene_picker_page(const ScenePicker *picker);

/* Does nothing while the picker is closed. Returns true if a scene was chosen. */
bool scene_picker_show(ScenePicker *picker, SceneChoice *choice);

/* Returns a replay that the user has asked to watch, which the caller then owns, or NULL. */
ReplayPlayer *scene_picker_take_replay(ScenePicker *picker);

/* Call once a frame, before drawing. */
void scene_picker_render_thumbnails(ScenePicker *picker, Renderer *renderer);
/* Call when a lost graphics context has been restored. */
void scene_picker_drop_thumbnails(ScenePicker *picker);

/* Changes the scene of the session's room. */
void scene_picker_play(ScenePicker *picker, const SceneChoice *choice);

/* These apply next_puzzle.h to the listed scenes. The caller frees nothing. */
const Scene *scene_picker_next_unsolved(ScenePicker *picker);
bool scene_picker_next(ScenePicker *picker, SceneChoice *next);
const char *scene_picker_beside(ScenePicker *picker, const char *id, int step, RoomMode mode);
