/* What comes of choosing a scene, and what is offered after a win. The App keeps the state. */
#pragma once

#include "client/window/screens/screens.h"

/* Changes the room's scene. */
void choice_play(App *app, const SceneChoice *choice);

/* Adds to the banner of a win the next scene in the list, or else new puzzles. */
void choice_offer_next(App *app, Card *card);

/* The count of scenes if none has that id. */
size_t listed_index(const RoomList *listing, const char *id);

SceneChoice choice_of_id(const char *id);

const char *difficulty_label(Difficulty difficulty);
