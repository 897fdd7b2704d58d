/* The window's view of river crossings. */
#pragma once

#include "client/window/views/base/view.h"

extern const View crossing_window_view;
