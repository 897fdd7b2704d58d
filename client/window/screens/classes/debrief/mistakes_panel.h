/* The part of the debrief beside the map: the list of first mistakes, and a page about each one
 * with the pupils who made it. A Selection is a plain value, and all zeroes shows the list. */
#pragma once

#include "client/window/screens/classes/debrief/class_map.h"
#include "client/window/screens/shared/context.h"

typedef enum { PAGE_LIST, PAGE_MISTAKE, PAGE_NO_MISTAKE, PAGE_EVERYONE } PanelPage;

/* It names pupils and not indexes, so that it still holds when the debrief is refreshed. */
typedef struct {
    PanelPage page;
    uint32_t example;   /* for PAGE_MISTAKE: a pupil who made it */
    uint32_t pupil;     /* whose path is shown, or 0 */
    bool reveals_pupil; /* in the next pass, since the replay button may have covered the name */
} Selection;

Selection selection_of_mistake(const Debrief *debrief, uint32_t mistake);
Highlight selection_highlight(Selection selection, const Debrief *debrief);

/* With `has_legend`, the list also has the map's legend and note. */
void mistakes_panel_show(Selection *selection, ScreenContext *ctx, const ClassMap *map,
                         uint32_t assignment, Rect area, bool has_legend);
