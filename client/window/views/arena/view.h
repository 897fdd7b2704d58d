/* Arenas, in the window. */
#pragma once

#include "client/window/views/base/view.h"

extern const View arena_window_view;
