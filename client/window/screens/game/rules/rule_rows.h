/* Draws a scene's rules as rows of a card, each with pictures of its figures or with an icon. These
 * functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"
#include "common/scene/rule_list.h"

typedef struct {
    double text_size, picture_size;
    double gap; /* between rows */
    bool has_details;
    bool is_only_broken;
} RuleRowsDef;

/* Returns the rules of the game on the screen. The caller frees the list. */
RuleList current_rules(const ScreenContext *ctx);

/* Adds the rows to a card. A broken rule is lit up. */
void rule_rows(ScreenContext *ctx, Card *card, const RuleList *rules, RuleRowsDef def);
