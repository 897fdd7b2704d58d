/* Ranges in the window. */
#pragma once

#include "client/window/views/base/view.h"

extern const View range_window_view;
