/* Lays the maker out around the scene: its toolbar, the panel with its pages, the verdict and the
 * rules in words. It keeps no state. */
#pragma once

#include "client/window/screens/maker/state.h"

typedef enum { TOOL_NONE, TOOL_LEAVE, TOOL_NEW, TOOL_OPEN, TOOL_UNDO, TOOL_REDO } MakerTool;

/* Returns the button of the toolbar that was pressed, or whose key was. */
MakerTool maker_panels_show(Maker *maker);
