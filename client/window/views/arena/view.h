/* The overhead view of an arena. For an arena of walkers, its variant is walking_view.h. */
#pragma once

#include "client/window/views/base/view.h"

extern const View arena_window_view;
