/* The window's View table for river crossings. Its `create` allocates a CrossingView. */
#pragma once

#include "client/window/views/base/view.h"

extern const View crossing_window_view;
