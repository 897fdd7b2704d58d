#include "client/window/screens/classes/pupil/pupil_screen.h"

#include <stdlib.h>

struct PupilScreen {
    unsigned page;
};

PupilScreen *pupil_screen_create(void) {
    return calloc(1, sizeof(PupilScreen));
}

void pupil_screen_destroy(PupilScreen *page) {
    free(page);
}

void pupil_screen_show(PupilScreen *page, ScreenContext *ctx) {
    (void)page, (void)ctx;
}

unsigned pupil_screen_page(const PupilScreen *page) {
    return page->page;
}
