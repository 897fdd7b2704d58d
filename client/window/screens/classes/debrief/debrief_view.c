#include "client/window/screens/classes/debrief/debrief_view.h"

#include <stdlib.h>

struct DebriefView {
    unsigned page;
};

DebriefView *debrief_view_create(void) {
    return calloc(1, sizeof(DebriefView));
}

void debrief_view_destroy(DebriefView *page) {
    free(page);
}

void debrief_view_show(DebriefView *page, ScreenContext *ctx, Rect area) {
    (void)page, (void)ctx, (void)area;
}

unsigned debrief_view_page(const DebriefView *page) {
    return page->page;
}
