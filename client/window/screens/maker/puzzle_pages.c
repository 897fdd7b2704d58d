#include "client/window/screens/maker/puzzle_pages.h"

#include "client/core/client_class.h"
#include "client/core/os/os_posix.h"
#include "client/window/platform/files.h"
#include "common/base/utf8.h"

/* ---- The boat and the river ---- */

static void boat_rows(Maker *maker) {
    MakerForm *form = &maker->form;
    CrossingSpec *puzzle = &maker->draft.puzzle;
    const char *seats = maker_has_bridge(maker) ? _("Most on the bridge") : _("Seats");
    form_count(form, (NumberDef){"seats", seats, 1, .max = MAX_BOAT_SEATS}, &puzzle->seats);
    form_count(form,
               (NumberDef){"crew", _("Fewest on a crossing"), 1, .max = (int32_t)puzzle->seats},
               &puzzle->min_crew);
    form_count(form, (NumberDef){"max weight", _("Weight limit"), 1, MAX_LOAD, .empty = _("None")},
               &puzzle->max_weight);
    const char *limit =
        crossing_has_paces(puzzle) ? _("Most minutes allowed") : _("Most crossings allowed");
    form_count(form, (NumberDef){"max cost", limit, 1, MAX_COST_LIMIT, .empty = _("None")},
               &puzzle->max_cost);
    maker_route_rows(maker, &puzzle->boat_start, &puzzle->boat_goal);
}

static void river_rows(Maker *maker) {
    static const char *const labels[] = {N_("On leaving and arriving"), N_("Only on leaving")};
    MakerForm *form = &maker->form;
    CrossingSpec *puzzle = &maker->draft.puzzle;
    bool has_island = puzzle->island;
    if (form_checkbox(form, "island", _("There is an island"), &has_island))
        maker_note_lost_rules(maker, draft_set_island(&maker->draft, has_island));
    if (has_island) form_checkbox(form, "direct", _("A crossing may pass it by"), &puzzle->direct);
    if (has_island && puzzle->direct)
        form_checkbox(form, "judge passing", _("Those who pass count as being there"),
                      &puzzle->judge_passing);
    uint32_t judge = puzzle->judge;
    form_choice(form,
                (ChoiceDef){"judge", _("When the rules are checked on land"), judge_names,
                            .labels = labels},
                &judge);
    puzzle->judge = judge;
}

void boat_page_show(Maker *maker) {
    static const char *const names[] = {"river", "bridge", NULL};
    static const char *const labels[] = {N_("A boat"), N_("A bridge and a torch")};
    uint32_t setting = maker->draft.puzzle.setting;
    form_choice(&maker->form, (ChoiceDef){"setting", _("They cross by"), names, .labels = labels},
                &setting);
    maker->draft.puzzle.setting = setting;
    boat_rows(maker);
    river_rows(maker);
}

/* ---- The story ---- */

void story_page_show(Maker *maker) {
    MakerForm *form = &maker->form;
    Scene *header = &maker->draft.header;
    const char *title =
        form_field(form, (TextFieldDef){"title", "", MAX_TITLE, .label = _("Title")},
                   translate_scene_text(header->title));
    if (title) draft_set_title(&maker->draft, title);
    form_text(form,
              (TextFieldDef){"description", _("Who is crossing, and why?"), MAX_DESCRIPTION,
                             .label = _("Story")},
              header->description);
    uint32_t seconds = (header->time_limit + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    NumberDef limit = {"time limit", _("Seconds on the clock"), 1, MAX_TIME_LIMIT,
                       .empty = _("None")};
    if (form_count(form, limit, &seconds)) header->time_limit = seconds * TICKS_PER_SECOND;
    /* A field has one line, which shows only a part of a long story. */
    if (header->description[0]) form_note(form, translate_scene_text(header->description));
}

/* ---- Sharing ---- */

void maker_hand_over(Maker *maker, MadeUse use) {
    ScreenContext *ctx = maker->ctx;
    const Scene *scene = draft_scene(&maker->draft);
    Buffer path = {0};
    Error err;
    if (maker->draft.puzzle.figure_count > MAX_PLAYED_FIGURES) {
        overlays_toast(ctx->overlays,
                       FORMAT(_("At most %d figures can be played."), MAX_PLAYED_FIGURES));
    } else if (draft_file_write_copy(maker->file.profile, scene, &path, &err)) {
        maker_open_page(maker, maker->page == PAGE_SHARE ? PAGE_CAST : maker->page, maker->index,
                        NULL);
        ctx->made = (MadePuzzle){use, .choice = {.is_file = true, .is_made = true}};
        text_copy(ctx->made.choice.name, sizeof ctx->made.choice.name, buffer_text(&path));
        ctx->shows_maker = false;
    } else {
        maker_notify_error(maker, &err);
    }
    buffer_free(&path);
}

void maker_save_file(Maker *maker, const char *stem, Bytes content) {
    Buffer path = {0};
    Error err;
    if (files_new_user_path(USER_DOCUMENTS, stem, "json", &path, &err) &&
        os_save_file(buffer_text(&path), content, &err))
        maker_notify(maker, FORMAT(_("Saved as %s"), buffer_text(&path)));
    else
        maker_notify_error(maker, &err);
    buffer_free(&path);
}

static void save_draft(Maker *maker) {
    const Scene *scene = draft_scene(&maker->draft);
    Buffer file = {0};
    scene_write_file(scene, &file);
    maker_save_file(maker, id_for_title(scene->title).text,
                    buffer_bytes(file.failed ? &scene->canonical : &file));
    buffer_free(&file);
}

void share_page_show(Maker *maker) {
    MakerForm *form = &maker->form;
    if (form_button(form, (Button){"save", _("Save as a file"), .icon = ICON_SAVE}))
        save_draft(maker);
    form_note(form, _("Anyone can open the file in Ferry, or go on making it."));
    if (client_is_in_class(&maker->ctx->session->client)) return;
    if (form_button(form, (Button){"give to room", _("Give it to a room"), .icon = ICON_PEOPLE}))
        maker_hand_over(maker, MADE_FOR_ROOM);
    form_note(form, _("Friends solve it together, or race."));
    if (form_button(form, (Button){"give to class", _("Give it to a class"), .icon = ICON_LIST}))
        maker_hand_over(maker, MADE_FOR_CLASS);
    form_note(form, _("It goes into a new lesson, as homework or as a live round."));
}
