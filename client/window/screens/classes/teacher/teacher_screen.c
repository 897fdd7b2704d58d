#include "client/window/screens/classes/teacher/teacher_screen.h"

#include "client/window/screens/classes/debrief/debrief_view.h"
#include "client/window/screens/classes/gradebook/gradebook_view.h"
#include "client/window/screens/classes/live/live_view.h"
#include "client/window/screens/classes/teacher/frame.h"
#include "client/window/screens/classes/teacher/join_page.h"
#include "client/window/screens/classes/teacher/lessons_page.h"
#include "client/window/screens/classes/teacher/pupils_page.h"
#include "client/window/screens/classes/teacher/settings_page.h"

#include <stdlib.h>

struct TeacherScreen {
    TeacherTab tab;
    bool had_dialog; /* in the last pass */
    JoinPage join;
    PupilsPage pupils;
    LessonsPage lessons;
    LiveView *live;
    GradebookView *gradebook;
    DebriefView *debrief;
    ClassSettingsPage settings;
};

TeacherScreen *teacher_screen_create(void) {
    TeacherScreen *screen = malloc(sizeof *screen);
    if (!screen) return NULL;
    *screen =
        (TeacherScreen){TAB_JOIN, .live = live_view_create(), .gradebook = gradebook_view_create(),
                        .debrief = debrief_view_create()};
    if (screen->live && screen->gradebook && screen->debrief) return screen;
    teacher_screen_destroy(screen);
    return NULL;
}

void teacher_screen_destroy(TeacherScreen *screen) {
    if (!screen) return;
    pupils_page_free(&screen->pupils);
    lessons_page_free(&screen->lessons);
    live_view_destroy(screen->live);
    gradebook_view_destroy(screen->gradebook);
    debrief_view_destroy(screen->debrief);
    free(screen);
}

/* What has been typed or pasted for new pupils and for a new lesson is kept. */
static void close_dialogs(TeacherScreen *screen) {
    pupils_page_close_dialogs(&screen->pupils);
    screen->lessons.assignment = 0;
    screen->settings.dialog = CLASS_DIALOG_NONE;
}

static bool dialog_shows_error(const TeacherScreen *screen) {
    return pupils_page_shows_error(&screen->pupils) || screen->lessons.assignment ||
           screen->settings.dialog == CLASS_DIALOG_RENAME;
}

/* Acts on what has happened since the last pass. */
static void update(TeacherScreen *screen, ScreenContext *ctx) {
    /* The App has disabled the screen, for a dialog of its own. */
    if (ctx->ui->is_disabled) close_dialogs(screen);
    pupils_page_poll(&screen->pupils, ctx);
    if (lessons_page_poll(&screen->lessons, ctx) && screen->tab == TAB_LESSONS)
        screen->tab = TAB_LIVE;
    /* A file that is dropped on any page opens the picker, and goes into the new lesson. So
     * does a puzzle from the maker. */
    bool has_made = ctx->made.use == MADE_FOR_CLASS;
    if (scene_picker_page(ctx->picker) == PICKER_CLOSED && !has_made) return;
    screen->tab = TAB_LESSONS;
    if (!screen->lessons.draft.is_open) lesson_draft_open(&screen->lessons.draft, ctx);
    if (!has_made) return;
    lesson_draft_add(&screen->lessons.draft, ctx, &ctx->made.choice);
    ctx->made = (MadePuzzle){0};
}

static void show_page(TeacherScreen *screen, ScreenContext *ctx, Rect area) {
    TeacherTab tab = screen->tab;
    if (tab == TAB_JOIN && join_page_show(&screen->join, ctx, area)) screen->tab = TAB_PUPILS;
    if (tab == TAB_PUPILS) pupils_page_show(&screen->pupils, ctx, area);
    if (tab == TAB_LESSONS) lessons_page_show(&screen->lessons, ctx, area);
    if (tab == TAB_LIVE) live_view_show(screen->live, ctx, area);
    if (tab == TAB_MARKS) gradebook_view_show(screen->gradebook, ctx, area);
    if (tab == TAB_DEBRIEF) debrief_view_show(screen->debrief, ctx, area);
    if (tab == TAB_SETTINGS) class_settings_page_show(&screen->settings, ctx, area);
}

void teacher_screen_show(TeacherScreen *screen, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    update(screen, ctx);
    ui->is_disabled |= screen->had_dialog;
    TeacherTab old_tab = screen->tab;
    Rect area = teacher_frame_show(ctx, &screen->tab, !dialog_shows_error(screen));
    if (screen->tab != old_tab) session_set_error(ctx->session, NULL);
    if (!ctx->session->client.class_state.has_status) return;
    show_page(screen, ctx, area);
    /* An event may have closed the dialog, and the next event must not find the page disabled. */
    ui->is_unsettled |=
        ui->has_dialog != screen->had_dialog || (ui->has_dialog && !ui->is_draw_only);
    screen->had_dialog = ui->has_dialog;
}

unsigned teacher_screen_page(const TeacherScreen *screen) {
    const unsigned pages[TAB_COUNT] = {[TAB_PUPILS] = pupils_page_number(&screen->pupils),
                                       [TAB_LESSONS] = lessons_page_number(&screen->lessons),
                                       [TAB_LIVE] = live_view_page(screen->live),
                                       [TAB_MARKS] = gradebook_view_page(screen->gradebook),
                                       [TAB_DEBRIEF] = debrief_view_page(screen->debrief),
                                       [TAB_SETTINGS] = screen->settings.dialog};
    return screen->tab << 8 | pages[screen->tab];
}
