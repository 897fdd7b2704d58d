/* The scene picker's scrolling grid. It has a tab for each kind of scene, and a tile for each
 * listed scene with its picture, description, difficulty and the player's best time. */
#pragma once

#include "client/core/state/leaderboards.h"
#include "client/core/state/room_list.h"
#include "client/window/dialogs/thumbnails.h"
#include "client/window/ui/widgets/widgets.h"

typedef struct {
    /* Borrowed, and set by the owner. */
    Ui *ui;
    Thumbnails *thumbnails;
    const PersonalBests *solved;

    char current[MAX_ID + 1]; /* the id of the highlighted scene, or empty */
    bool needs_focus;         /* the next pass puts the focus on that scene */
    size_t first_row;
} SceneGrid;

/* Fills the area. Returns the scene that was chosen, or NULL. */
const ListedScene *scene_grid_show(SceneGrid *grid, Rect area, const RoomList *list);

/* The id of the scene that has the keyboard focus, or else of the current one. */
const char *scene_grid_focused_id(const SceneGrid *grid, const RoomList *list);

/* Returns the number of scenes if none has that id. */
size_t listed_scene_index(const RoomList *list, const char *id);

const char *difficulty_label(Difficulty difficulty);
