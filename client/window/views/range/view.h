/* The view of a range, in which players aim and launch balls at targets. */
#pragma once

#include "client/window/views/base/view.h"

extern const View range_window_view;
