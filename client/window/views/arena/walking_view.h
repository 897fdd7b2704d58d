/* Arenas of walkers, which are seen at eye level. */
#pragma once

#include "client/window/views/base/view.h"

extern const View walking_window_view;
