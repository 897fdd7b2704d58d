/* The view of an orrery, in which bodies orbit one another. */
#pragma once

#include "client/window/views/base/view.h"

extern const View orrery_window_view;
