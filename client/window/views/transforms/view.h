/* A hierarchy of transforms, in the window. */
#pragma once

#include "client/window/views/base/view.h"

extern const View transforms_window_view;
