/* The orrery, in the window. */
#pragma once

#include "client/window/views/view.h"

extern const View orrery_window_view;
