/* Puts the actors on the stage. */
#pragma once

#include "client/window/views/arena/actors.h"

/* After the camera is aimed: a walker that the camera is in only casts its shadow. */
void actors_draw(const Actors *actors, const DrawContext *context);
