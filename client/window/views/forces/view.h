/* The view of the forces scene, in which pucks are pushed along lanes in four force modes. */
#pragma once

#include "client/window/views/base/view.h"

extern const View forces_window_view;
