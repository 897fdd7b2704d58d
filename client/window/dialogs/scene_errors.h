/* The list of errors in a watched scene file. Its scroll position is kept in the SceneWatcher. */
#pragma once

#include "client/window/session/scene_watcher.h"
#include "client/window/ui/widgets/widgets.h"

/* Adds a heading and the errors to a card. The list scrolls if it is taller than `max_height`. */
void scene_errors_show(Ui *ui, Card *card, SceneWatcher *watcher, double max_height);
