/* The view of a transforms scene, in which the user edits a hierarchy of nodes. */
#pragma once

#include "client/window/views/base/view.h"

extern const View transforms_window_view;
