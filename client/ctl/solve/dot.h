/* A puzzle's states in Graphviz's language, appended to the caller's buffer. */
#pragma once

#include "common/kinds/crossing/solver/graph.h"

void graph_as_dot(const StateGraph *graph, const char *title, Buffer *out);
