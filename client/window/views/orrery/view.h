/* The orrery, in the window. */
#pragma once

#include "client/window/views/base/view.h"

extern const View orrery_window_view;
