/* Arenas, in the window. */
#pragma once

#include "client/window/views/view.h"

extern const View arena_window_view;
