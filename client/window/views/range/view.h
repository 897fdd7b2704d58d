/* Ranges in the window. */
#pragma once

#include "client/window/views/view.h"

extern const View range_window_view;
