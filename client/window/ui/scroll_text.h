/* Text of any length in a card, which scrolls if it has more rows than it may show. */
#pragma once

#include "client/window/ui/widgets.h"

/* The caller keeps `first_row` from one pass to the next. `id` names it in the report. */
void card_scroll_text(Ui *ui, Card *card, const char *id, const char *text, TextStyle style,
                      size_t *first_row);
