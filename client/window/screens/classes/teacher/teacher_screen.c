#include "client/window/screens/classes/teacher/teacher_screen.h"

#include "client/window/screens/classes/debrief/debrief_view.h"
#include "client/window/screens/classes/gradebook/gradebook_view.h"
#include "client/window/screens/classes/live/live_view.h"
#include "client/window/screens/classes/teacher/frame.h"

#include <stdlib.h>

struct TeacherScreen {
    TeacherTab tab;
    LiveView *live;
    GradebookView *gradebook;
    DebriefView *debrief;
    bool had_dialog; /* in the last pass */
};

TeacherScreen *teacher_screen_create(void) {
    TeacherScreen *screen = malloc(sizeof *screen);
    if (!screen) return NULL;
    *screen = (TeacherScreen){TAB_JOIN, live_view_create(), gradebook_view_create(),
                              .debrief = debrief_view_create()};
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
    Ui *ui = ctx->ui;
    ui->is_disabled |= screen->had_dialog;
    Rect area = teacher_frame_show(ctx, &screen->tab, true);
    if (!ctx->session->client.class_state.has_status) return;
    if (screen->tab == TAB_LIVE) live_view_show(screen->live, ctx, area);
    if (screen->tab == TAB_MARKS) gradebook_view_show(screen->gradebook, ctx, area);
    if (screen->tab == TAB_DEBRIEF) debrief_view_show(screen->debrief, ctx, area);
    /* An event may have closed the dialog, and the next event must not find the page disabled. */
    ui->is_unsettled |=
        ui->has_dialog != screen->had_dialog || (ui->has_dialog && !ui->is_draw_only);
    screen->had_dialog = ui->has_dialog;
}

unsigned teacher_screen_page(const TeacherScreen *screen) {
    unsigned page = screen->tab == TAB_LIVE    ? live_view_page(screen->live)
                    : screen->tab == TAB_MARKS ? gradebook_view_page(screen->gradebook)
                                               : debrief_view_page(screen->debrief);
    return screen->tab << 8 | page;
}
