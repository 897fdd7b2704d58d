#include "client/window/screens/classes/gradebook/gradebook_view.h"

#include <stdlib.h>

struct GradebookView {
    unsigned page;
};

GradebookView *gradebook_view_create(void) {
    return calloc(1, sizeof(GradebookView));
}

void gradebook_view_destroy(GradebookView *page) {
    free(page);
}

void gradebook_view_show(GradebookView *page, ScreenContext *ctx, Rect area) {
    (void)page, (void)ctx, (void)area;
}

unsigned gradebook_view_page(const GradebookView *page) {
    return page->page;
}
