/* Puts a crossing's rules into short sentences. Rules that are alike share their sentences. */
#pragma once

#include "common/scene/rule_list.h"

/* An entry of the crossing's SceneText, which scene/kind.h describes. */
void crossing_list_rules(const void *spec, const void *state, RuleList *list);
