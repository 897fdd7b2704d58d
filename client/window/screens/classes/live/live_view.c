#include "client/window/screens/classes/live/live_view.h"

#include <stdlib.h>

struct LiveView {
    unsigned page;
};

LiveView *live_view_create(void) {
    return calloc(1, sizeof(LiveView));
}

void live_view_destroy(LiveView *page) {
    free(page);
}

void live_view_show(LiveView *page, ScreenContext *ctx, Rect area) {
    (void)page, (void)ctx, (void)area;
}

unsigned live_view_page(const LiveView *page) {
    return page->page;
}
