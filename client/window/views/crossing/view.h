/* River crossings in the window. */
#pragma once

#include "client/window/views/base/view.h"

extern const View crossing_window_view;
