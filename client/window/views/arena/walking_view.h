/* The eye-level view of an arena whose players walk. */
#pragma once

#include "client/window/views/base/view.h"

extern const View walking_window_view;
