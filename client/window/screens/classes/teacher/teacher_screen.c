#include "client/window/screens/classes/teacher/teacher_screen.h"

#include "client/window/screens/classes/debrief/debrief_view.h"
#include "client/window/screens/classes/gradebook/gradebook_view.h"
#include "client/window/screens/classes/live/live_view.h"

#include <stdlib.h>

typedef enum { TAB_JOIN, TAB_LIVE, TAB_MARKS, TAB_DEBRIEF, TAB_COUNT } Tab;

struct TeacherScreen {
    Tab tab;
    LiveView *live;
    GradebookView *gradebook;
    DebriefView *debrief;
};

TeacherScreen *teacher_screen_create(void) {
    TeacherScreen *screen = malloc(sizeof *screen);
    if (!screen) return NULL;
    *screen = (TeacherScreen){TAB_JOIN, live_view_create(), gradebook_view_create(),
                              debrief_view_create()};
    if (screen->live && screen->gradebook && screen->debrief) return screen;
    teacher_screen_destroy(screen);
    return NULL;
}

void teacher_screen_destroy(TeacherScreen *screen) {
    if (!screen) return;
    live_view_destroy(screen->live);
    gradebook_view_destroy(screen->gradebook);
    debrief_view_destroy(screen->debrief);
    free(screen);
}

void teacher_screen_show(TeacherScreen *screen, ScreenContext *ctx) {
    static const char *const ids[] = {"tab join", "tab live", "tab marks", "tab debrief"};
    Rect area = ui_bounds(ctx->ui);
    for (Tab tab = 0; tab < TAB_COUNT; tab++)
        if (button(ctx->ui, (Rect){area.x + 80 * tab, area.y, 72, 48},
                   (Button){ids[tab], .label = ids[tab] + 4}))
            screen->tab = tab;
    area.y += 56, area.height -= 56;
    if (screen->tab == TAB_LIVE) live_view_show(screen->live, ctx, area);
    if (screen->tab == TAB_MARKS) gradebook_view_show(screen->gradebook, ctx, area);
    if (screen->tab == TAB_DEBRIEF) debrief_view_show(screen->debrief, ctx, area);
}

unsigned teacher_screen_page(const TeacherScreen *screen) {
    unsigned page = screen->tab == TAB_LIVE    ? live_view_page(screen->live)
                    : screen->tab == TAB_MARKS ? gradebook_view_page(screen->gradebook)
                                               : debrief_view_page(screen->debrief);
    return screen->tab << 8 | page;
}
