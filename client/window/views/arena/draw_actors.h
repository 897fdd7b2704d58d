/* Puts the actors on the stage. */
#pragma once

#include "client/window/views/arena/actors.h"

/* After the camera is aimed: a walker that the camera is in only casts its shadow. */
void cast_compose(const Actors *actors, const Frame *frame);
