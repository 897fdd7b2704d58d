#include "client/window/screens/maker/maker.h"

#include "client/core/scene_aliases.h"
#include "client/window/screens/maker/cast_pages.h"
#include "client/window/screens/maker/panels.h"
#include "client/window/screens/maker/rule_pages.h"
#include "common/catalog/catalog.h"

#include <stdlib.h>

/* The long search waits for a pause in the edits. Short steps go on for a part of each frame. */
enum { LONG_SEARCH_AFTER_MS = 600, STEPS_MS = 8, READ_FILE_EVERY_MS = 500 };

/* ---- Following the draft ---- */

static bool advance_verdict(Maker *maker) {
    Verdict *verdict = &maker->verdict;
    uint64_t start = platform_now_ms();
    bool has_stepped = false;
    while (verdict_has_steps_left(verdict) && platform_now_ms() - start < STEPS_MS &&
           (verdict->stage != VERDICT_SLOW || start - maker->edited_ms >= LONG_SEARCH_AFTER_MS)) {
        verdict_step(verdict);
        has_stepped = true;
    }
    return has_stepped;
}

static void show_current_version(Maker *maker) {
    Scene *scene = draft_scene(&maker->draft);
    scene_release(maker->preview);
    maker->preview = draft_playable_part(&maker->draft);
    maker->edited_ms = platform_now_ms();
    verdict_begin(&maker->verdict, scene);
    advance_verdict(maker);
    maker->ctx->ui->is_unsettled = true;
}

/* Call this after anything that may have changed the draft's current version. */
static void keep_current_version(Maker *maker) {
    Scene *scene = draft_scene(&maker->draft);
    if (scene == maker->verdict.scene) return;
    maker->notice[0] = 0;
    maker->save_error = (Error){0};
    draft_file_write(&maker->file, scene, &maker->save_error);
    show_current_version(maker);
}

/* After an undo, a page about one role or rule stays open only if that is surely the same one. */
static void refresh_page(Maker *maker) {
    const CrossingSpec *before = maker->verdict.scene->spec, *now = &maker->draft.puzzle;
    bool is_same = before->role_count == now->role_count && before->rule_count == now->rule_count;
    form_forget_typing(&maker->form);
    if (maker->page == PAGE_RULE && is_same) rule_page_load(maker);
    if (maker->page == PAGE_RULE && !is_same) maker_open_page(maker, PAGE_RULES, 0, "rules");
    if (maker->page == PAGE_FIGURE && (!is_same || maker->index >= now->role_count))
        maker_open_page(maker, PAGE_CAST, 0, "cast");
}

static bool open_if_changed(Maker *maker, DraftFile *file) {
    Scene *scene = draft_file_read_if_changed(file);
    bool is_opened = scene && draft_open(&maker->draft, scene, &(Error){0});
    scene_release(scene);
    return is_opened;
}

/* Another window's edit becomes a version like any other, so neither window's work is lost. */
static bool follow_file(Maker *maker) {
    maker->file_read_ms = platform_now_ms();
    if (!open_if_changed(maker, &maker->file)) return false;
    maker->save_error = (Error){0};
    if (maker->verdict.scene) refresh_page(maker);
    show_current_version(maker);
    return true;
}

/* ---- The toolbar's actions ---- */

static bool start_afresh(Maker *maker, Error *err) {
    draft_start_afresh(&maker->draft, _("My puzzle"), &maker->ready[0]);
    return draft_commit(&maker->draft, 0, err);
}

/* An edited puzzle must not keep an id that stands for another. */
static bool open_scene(Maker *maker, const SceneChoice *choice, Error *err) {
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(choice->name, &errors);
    char first[MAX_SENTENCE];
    error_list_first(&errors, first, sizeof first);
    buffer_free(&errors.lines);
    if (!scene) return error_set(err, REASON_BAD_SCENE, "%s", first);
    bool keeps_id =
        choice->is_file && !looks_like_puzzle_id(scene->id) && catalog_check_scene_id(scene, err);
    bool is_opened = keeps_id ? draft_open(&maker->draft, scene, err)
                              : draft_open_as_own(&maker->draft, scene, err);
    scene_release(scene);
    return is_opened;
}

static void begin_another(Maker *maker, const SceneChoice *choice) {
    Error err;
    maker_open_page(maker, PAGE_CAST, 0, "add figures");
    if (!(choice ? open_scene(maker, choice, &err) : start_afresh(maker, &err))) {
        maker_notify_error(maker, &err);
        return;
    }
    Scene *replaced = maker->verdict.scene;
    if (replaced != draft_scene(&maker->draft) && draft_file_exists(maker->file.profile))
        draft_file_write(&maker->earlier, replaced, &err);
    keep_current_version(maker);
}

/* An unfinished rule is not in the draft, so undoing it only shows the draft's rule again. */
static void undo(Maker *maker) {
    if (!maker_has_unfinished_rule(maker))
        draft_undo(&maker->draft);
    else if (maker->index == maker->draft.puzzle.rule_count)
        maker_open_page(maker, PAGE_RULES, 0, "add rule");
}

static void use_tool(Maker *maker, MakerTool tool) {
    ScreenContext *ctx = maker->ctx;
    if (tool == TOOL_NEW) begin_another(maker, NULL);
    if (tool == TOOL_OPEN) scene_picker_open_for_maker(ctx->picker);
    if (tool == TOOL_LEAVE) {
        maker_open_page(maker, PAGE_CAST, 0, "make");
        ctx->shows_maker = false;
    }
    if (tool == TOOL_UNDO) undo(maker);
    if (tool == TOOL_REDO) draft_redo(&maker->draft);
    if (tool != TOOL_UNDO && tool != TOOL_REDO) return;
    refresh_page(maker);
    keep_current_version(maker);
}

/* ---- The screen ---- */

Maker *maker_create(ScreenContext *ctx, const Profile *profile) {
    Maker *maker = calloc(1, sizeof *maker);
    if (!maker) return NULL;
    maker->ctx = ctx;
    maker->form.ui = ctx->ui;
    maker->file.profile = profile;
    maker->ready_count = ready_figures_list(ctx->host->backdrop->spec, maker->ready);
    maker->earlier = (DraftFile){profile, .is_earlier = true};
    open_if_changed(maker, &maker->earlier);
    if (follow_file(maker)) return maker;
    if (!start_afresh(maker, &(Error){0})) {
        maker_destroy(maker);
        return NULL;
    }
    show_current_version(maker);
    return maker;
}

void maker_destroy(Maker *maker) {
    if (!maker) return;
    ready_portraits_free(maker);
    scene_release(maker->preview);
    verdict_free(&maker->verdict);
    draft_file_close(&maker->file);
    draft_file_close(&maker->earlier);
    draft_free(&maker->draft);
    free(maker);
}

bool maker_update(Maker *maker, Renderer *renderer) {
    bool has_news =
        platform_now_ms() - maker->file_read_ms >= READ_FILE_EVERY_MS && follow_file(maker);
    has_news |= advance_verdict(maker);
    return ready_portraits_render(maker, renderer) || has_news;
}

void maker_drop_pictures(Maker *maker) {
    ready_portraits_free(maker);
}

Scene *maker_preview(const Maker *maker) {
    return maker->preview;
}

void maker_show(Maker *maker) {
    MakerForm *form = &maker->form;
    if (!form->ui->is_draw_only) follow_file(maker);
    MakerTool tool = maker_panels_show(maker);
    if (form->is_changed) {
        Error err;
        form->is_changed = false;
        form->ui->is_unsettled = true;
        if (!draft_commit(&maker->draft, form->series, &err)) {
            refresh_page(maker);
            maker_notify_error(maker, &err);
        }
        keep_current_version(maker);
    }
    use_tool(maker, tool);
    SceneChoice choice;
    if (scene_picker_show(maker->ctx->picker, &choice)) begin_another(maker, &choice);
}

/* Removing an item brings another under the pointer, so the lengths of the lists count too. */
unsigned maker_page(const Maker *maker) {
    const CrossingSpec *puzzle = &maker->draft.puzzle;
    unsigned items = maker->page == PAGE_CAST    ? puzzle->role_count
                     : maker->page == PAGE_RULES ? puzzle->rule_count
                                                 : 0;
    return maker->page << 8 | items;
}
