/* The four force modes in the window. */
#pragma once

#include "client/window/views/base/view.h"

extern const View forces_window_view;
