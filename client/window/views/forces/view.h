/* The four force modes in the window. */
#pragma once

#include "client/window/views/view.h"

extern const View forces_window_view;
