/* What is wrong with the scene file that the window watches. The Draft keeps the state. */
#pragma once

#include "client/window/session/scene_watcher.h"
#include "client/window/ui/widgets.h"

/* Adds a heading and the faults to a card. They scroll if they need more than the height. */
void scene_errors_show(Ui *ui, Card *card, SceneWatcher *watcher, double most_height);
