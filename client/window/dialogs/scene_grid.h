/* The scene picker's grid of tiles, each with a scene's picture, its title and the player's stars.
 * It has a heading over each group, and a row of buttons that jump to them. */
#pragma once

#include "client/window/dialogs/gallery_entries.h"
#include "client/window/session/progress.h"
#include "client/window/ui/widgets/widgets.h"

typedef struct {
    /* Borrowed, and set by the owner. */
    Ui *ui;
    Thumbnails *thumbnails;
    Progress *progress;
    const PersonalBests *bests; /* on this server, which alone knows its host's scenes */

    char current[MAX_ID + 1]; /* the id of the highlighted scene, or empty */
    bool needs_focus;         /* the next pass puts the focus on that scene */
    bool has_turned_page;     /* the next pass brings the focus into view */
} SceneGrid;

/* Adds the grid to a panel, and begins its scrolling part. Returns the chosen scene, or NULL. */
const ListedScene *scene_grid_show(SceneGrid *grid, Card *card, const RoomList *list);

/* The id of the scene that has the keyboard focus, or else of the current one. */
const char *scene_grid_focused_id(const SceneGrid *grid, const RoomList *list);

/* Returns the translated word, such as "Easy". */
const char *difficulty_label(Difficulty difficulty);
