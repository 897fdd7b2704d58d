#include "client/window/views/crossing/overlay.h"

#include "client/window/views/crossing/hit_boxes.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

enum {
    ICON = 9,
    ICON_GAP = 3,
    MIN_BADGE_SIZE = 13,
    MAX_BADGE_SIZE = 22,
    MIN_WIDTH_FOR_LARGE_TAG = 46
};

typedef struct {
    Icon icon;
    char text[MAX_LABEL + 1];
    double width;
} TagPart;

typedef struct {
    TagPart parts[3];
    size_t count;
    TextStyle style;
    double width, gap;
} NameTag;

static void add_tag_part(NameTag *tag, Ui *ui, Icon icon, const char *text) {
    TagPart *part = &tag->parts[tag->count++];
    *part = (TagPart){icon, .width = ui_measure(ui, text, tag->style, 0).width +
                                     (icon ? ICON + ICON_GAP : 0)};
    snprintf(part->text, sizeof part->text, "%s", text);
    tag->width += part->width + tag->gap;
}

/* `name` may be NULL. */
static NameTag build_tag(const CrossingSpec *puzzle, const Role *role, Ui *ui, double space,
                         const char *name, bool with_measures) {
    NameTag tag = {.style = {space < MIN_WIDTH_FOR_LARGE_TAG ? 10 : 12, WHITE, .bold = true},
                   .gap = space < MIN_WIDTH_FOR_LARGE_TAG ? 2 : 6};
    tag.width = tag.gap;
    if (name) add_tag_part(&tag, ui, ICON_NONE, name);
    char number[16];
    snprintf(number, sizeof number, "%u", role->weight);
    if (with_measures && puzzle->max_weight > 0) add_tag_part(&tag, ui, ICON_WEIGHT, number);
    snprintf(number, sizeof number, "%u", role->pace);
    if (with_measures && crossing_has_paces(puzzle)) add_tag_part(&tag, ui, ICON_CLOCK, number);
    return tag;
}

static const Role *longest_named(const CrossingSpec *puzzle) {
    const Role *longest = puzzle->roles;
    for (const Role *role = puzzle->roles; role < puzzle->roles + puzzle->role_count; role++)
        if (strlen(role->looks.label) >= strlen(longest->looks.label)) longest = role;
    return longest;
}

/* Returns the fullest tag that fits. If space is short, numbers are kept before the name, unless
 * the puzzle has rules, which refer to roles by name. */
static NameTag tag_that_fits(const CrossingView *view, uint32_t figure, Ui *ui, double space,
                             bool is_named) {
    const CrossingSpec *puzzle = view->puzzle;
    const Role *role = figure_role(view, figure);
    const char *abbreviation = view->abbreviations.of[role - puzzle->roles];
    bool has_measures = puzzle->max_weight > 0 || crossing_has_paces(puzzle);
    if (is_named && has_measures && puzzle->rule_count == 0) {
        const Role *longest = longest_named(puzzle);
        is_named =
            build_tag(puzzle, longest, ui, space, role_label(longest).text, true).width <= space;
    }
    if (!is_named) return build_tag(puzzle, role, ui, space, NULL, true);
    NameTag tag = build_tag(puzzle, role, ui, space, role_label(role).text, true);
    /* A tag that names a whole group may extend over its neighbours. */
    bool names_group = role->count > 1 && !has_measures && !role_has_lookalike(puzzle, role);
    if (tag.width <= (names_group ? 2 * space : space)) return tag;
    /* An abbreviation adds nothing if the figure can be recognised by its appearance. */
    if (role_is_recognisable(puzzle, role)) return build_tag(puzzle, role, ui, space, NULL, true);
    tag = build_tag(puzzle, role, ui, space, abbreviation, true);
    return tag.width <= space ? tag : build_tag(puzzle, role, ui, space, abbreviation, false);
}

static void draw_icon(Ui *ui, Icon icon, double x, double y) {
    if (icon == ICON_WEIGHT) {
        ui_shape(ui, (Shape2d){{x + 2, y - 1, 5, 5}, GOLD, .radius = 2.5, .outline = 1.2});
        ui_box(ui, (Rect){x, y + 2.5, ICON, 6.5}, GOLD, 2);
        return;
    }
    ui_box(ui, (Rect){x - 0.5, y - 0.5, ICON + 1, ICON + 1}, GOLD, 5);
    ui_box(ui, (Rect){x + 4, y + 1, 1.2, 4}, COLOUR_TEXT, 0);
    ui_box(ui, (Rect){x + 4, y + 4, 3.5, 1.2}, COLOUR_TEXT, 0);
}

static void draw_name_tag(Ui *ui, const NameTag *tag, Rect frame) {
    ui_box(ui, frame, COLOUR_DARK & 0xFFFFFFC8, fmin(tag->gap + 2, frame.height / 2));
    rect_cut_left(&frame, tag->gap, 0);
    for (size_t i = 0; i < tag->count; i++) {
        const TagPart *part = &tag->parts[i];
        Rect box = rect_cut_left(&frame, part->width, tag->gap);
        if (part->icon)
            draw_icon(ui, part->icon, rect_cut_left(&box, ICON, ICON_GAP).x,
                      box.y + (box.height - ICON) / 2);
        box.width += GAP;
        ui_label(ui, box, part->text, tag->style);
    }
}

static void draw_badge(const CrossingView *view, Ui *ui, uint32_t figure) {
    const Appearance *looks = &figure_role(view, figure)->looks;
    double size = fmin(round(hit_box_figure(view, ui, figure).width * 0.36), MAX_BADGE_SIZE);
    size = fmax(size, MIN_BADGE_SIZE);
    TextStyle style = {round(size * 0.68), COLOUR_TEXT, true, true, .lines = 1};
    double width = fmax(size, ui_measure(ui, looks->badge, style, 0).width + 4);
    vec3s chest = glms_vec3_scale(v3(-0.36, 0.36, -0.45), (float)figure_size(view, figure));
    vec2s at = screen_point(view, ui, glms_vec3_add(view->animation.figures[figure].at, chest));
    Rect disc = {round(at.x - width / 2), round(at.y - size / 2), width, size};
    ui_box(ui, rect_grown(disc, 1.5), COLOUR_TEXT, size / 2 + 1.5);
    ui_box(ui, disc, WHITE, size / 2);
    ui_label(ui, rect_grown(disc, 4), looks->badge, style);
}

/* If no other role looks the same, only the first figure of a role in each place is named. */
static bool is_named(const CrossingView *view, const CrossingState *crossing, uint32_t figure) {
    const Role *role = figure_role(view, figure);
    if (!view->layout.has_names) return false;
    if (role_has_lookalike(view->puzzle, role)) return true;
    for (uint32_t other = figure; other-- > 0 && figure_role(view, other) == role;)
        if (crossing->places[other] == crossing->places[figure] ||
            (crossing->places[other] >= ABOARD && crossing->places[figure] >= ABOARD))
            return false;
    return true;
}

static void place_name_tag(const CrossingView *view, const CrossingState *crossing, Ui *ui,
                           uint32_t figure) {
    const Layout *layout = &view->layout;
    uint32_t place = crossing->places[figure];
    Rect area = hit_box_figure(view, ui, figure);
    vec3s at = view->animation.figures[figure].at;
    double space =
        screen_point(view, ui, v3_offset(at, layout_spacing(layout, place, figure), 0, 0)).x -
        screen_point(view, ui, at).x - 2;
    NameTag tag = tag_that_fits(view, figure, ui, space, is_named(view, crossing, figure));
    if (tag.count == 0) return;
    double height = space < MIN_WIDTH_FOR_LARGE_TAG ? NAME_TAG_HEIGHT - 5 : NAME_TAG_HEIGHT;
    bool is_afloat = place >= ABOARD && !layout->is_bridge;
    /* In a crowd the tag covers the feet, because there are faces above and below. */
    double y = layout->is_crowd ? area.y + area.height - height * 0.3
               : layout_is_behind(layout, place, figure)
                   ? area.y - height - 5
                   : area.y + area.height * (is_afloat ? 1.2 : 1) + 2;
    draw_name_tag(
        ui, &tag,
        (Rect){round(area.x + (area.width - tag.width) / 2), round(y), tag.width, height});
}

void overlay_draw_name_tags(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    const CrossingState *crossing = frame->game->state;
    /* The figures jump after a win, and the tags would not follow them. */
    if (frame->game->status == STATUS_WON) return;
    ui->draws_beneath = true;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++)
        if (figure_role(view, figure)->looks.badge[0]) draw_badge(view, ui, figure);
    for (uint32_t figure = 0; view->layout.has_name_tags && figure < view->puzzle->figure_count;
         figure++)
        place_name_tag(view, crossing, ui, figure);
    ui->draws_beneath = false;
}

enum { GAUGE_HEIGHT = 20, SIGN_HEIGHT = 26, SIGN_WIDTH = 100, MAX_SEATS_WITHOUT_GAUGE = 4 };

static void add_separator(Buffer *text) {
    if (text->size > 0) buffer_append_text(text, " · ");
}

static void describe_load(const CrossingSpec *puzzle, const CrossingState *crossing, Buffer *text) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    uint32_t crew = group_size(puzzle, &load), weight = 0, rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        weight += load.of[role] * puzzle->roles[role].weight;
        if (puzzle->roles[role].rows) rowers += load.of[role];
    }
    bool is_bridge = puzzle->setting == SETTING_BRIDGE;
    if (puzzle->seats > MAX_SEATS_WITHOUT_GAUGE || is_bridge)
        buffer_printf(text, is_bridge ? _("%u of %u places") : _("%u of %u seats"), crew,
                      puzzle->seats);
    if (puzzle->max_weight > 0) {
        add_separator(text);
        buffer_printf(text, _("Weight %u of %u"), weight, puzzle->max_weight);
    }
    if (crew > 0 && crossing_has_paces(puzzle)) {
        add_separator(text);
        buffer_printf(text, _("Costs %u"), trip_cost(puzzle, &load));
    }
    if (puzzle->min_crew > 1 && crew < puzzle->min_crew) {
        add_separator(text);
        buffer_printf(text, _("Needs a crew of %u"), puzzle->min_crew);
    } else if (crew > 0 && rowers == 0) {
        add_separator(text);
        buffer_append_text(text, is_bridge ? _("Needs a torchbearer") : _("Needs a rower"));
    }
}

static double top_of_signs(const CrossingView *view, const Ui *ui) {
    Rect boat = hit_box_boat(view, ui);
    return round(boat.y + boat.height) + 4;
}

double overlay_draw_gauge(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    Rect boat = hit_box_boat(view, ui);
    double top = top_of_signs(view, ui) + (view->puzzle->island ? SIGN_HEIGHT + 4 : 0);
    Buffer text = {0};
    if (frame->game->status <= STATUS_PAUSED)
        describe_load(view->puzzle, frame->game->state, &text);
    if (text.size > 0) {
        TextStyle style = {12, COLOUR_TEXT, true, true, .lines = 1};
        double width = ui_measure(ui, buffer_text(&text), style, 0).width + 2 * GAP;
        Rect box = {round(boat.x + (boat.width - width) / 2), top, width, GAUGE_HEIGHT};
        ui->draws_beneath = true;
        ui_box(ui, box, COLOUR_CARD, GAUGE_HEIGHT / 2.0);
        ui_label(ui, box, buffer_text(&text), style);
        ui->draws_beneath = false;
        top += GAUGE_HEIGHT;
    }
    buffer_free(&text);
    return top;
}

uint32_t overlay_landing_signs(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    static const char *const ids[] = {"to near", "to island", "to far"};
    static const char *const words[] = {N_("Near bank →"), N_("↑ Island"), N_("← Far bank")};
    const CrossingState *crossing = frame->game->state;
    if (!view->puzzle->island || !crossing_is_docked(crossing)) return 0;
    double middle = screen_point(view, ui, v3(0, 0, 0)).x;
    double step = fmax(screen_point(view, ui, layout_dock(&view->layout, LANDING_NEAR)).x - middle,
                       SIGN_WIDTH + 4);
    uint32_t chosen = 0;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (!trip_exists(view->puzzle, crossing->boat, landing)) continue;
        Rect sign = {round(middle + step * ((double)LANDING_ISLAND - landing) - SIGN_WIDTH / 2.0),
                     top_of_signs(view, ui), SIGN_WIDTH, SIGN_HEIGHT};
        bool is_hovered = !ui->pointer_is_taken && ui_is_hovered(ui, sign);
        ui->draws_beneath = true;
        ui_box(ui, sign, is_hovered ? COLOUR_BUTTON_HOVER : COLOUR_CARD, CORNER_RADIUS);
        if (view->hint.landing == landing + 1)
            ui_shape(ui, (Shape2d){rect_grown(sign, 2), HINT_COLOUR << 8 | 0xFF,
                                   .radius = CORNER_RADIUS + 2, .outline = 3});
        ui_label(ui, sign, _(words[landing]),
                 (TextStyle){TEXT_SMALL, COLOUR_ACCENT, true, true, .lines = 1});
        ui->draws_beneath = false;
        ui_report_target(ui, ids[landing], sign.x + sign.width / 2, sign.y + sign.height / 2);
        if (!is_hovered) continue;
        ui->pointer_is_taken = ui->pointer_is_on_target = true;
        if (ui_clicked(ui, sign)) chosen = landing + 1;
    }
    return chosen;
}

static void draw_arrow(Ui *ui, double x, double tip) {
    static const struct {
        double thickness;
        uint32_t colour;
    } layers[] = {{9, COLOUR_DARK | 0xFF}, {5, HINT_COLOUR << 8 | 0xFF}};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        double thickness = layers[i].thickness, length = thickness + 11;
        for (int side = -1; side <= 1; side += 2)
            ui_shape(ui, (Shape2d){{round(x) + 4 * side - length / 2,
                                    round(tip) - 8 - thickness / 2, length, thickness},
                                   layers[i].colour,
                                   .radius = thickness / 2,
                                   .rotation = -side * PI / 4});
    }
}

static void draw_figure_hint(const CrossingView *view, const CrossingState *crossing, Ui *ui,
                             uint32_t figure, double bob) {
    const Layout *layout = &view->layout;
    Rect area = hit_box_figure(view, ui, figure);
    bool has_tag_above = layout->has_name_tags && !layout->is_crowd &&
                         layout_is_behind(layout, crossing->places[figure], figure);
    double x = area.x + area.width / 2, y = area.y + (has_tag_above ? -NAME_TAG_HEIGHT - 5 : 6);
    if (view->hint.goes[figure])
        draw_arrow(ui, x, y - bob);
    else
        tooltip(ui, x, y - 6, _("Off"), COLOUR_DARK, 11);
    char id[24];
    snprintf(id, sizeof id, "%s %u", view->hint.goes[figure] ? "take" : "leave", figure);
    ui_report_target(ui, id, x, area.y + area.height / 2);
}

void overlay_draw_hint(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    double bob = 3 * fabs(sin(frame->decor_seconds * 4));
    bool is_loaded = true;
    ui->draws_beneath = true;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        if (!view->hint.must_hop[figure]) continue;
        is_loaded = false;
        draw_figure_hint(view, frame->game->state, ui, figure, bob);
    }
    if (is_loaded && view->hint.landing) {
        vec3s dock = layout_dock(&view->layout, view->hint.landing - 1);
        vec2s at = screen_point(view, ui, v3_offset(dock, 0, BANK_HEIGHT, 0));
        draw_arrow(ui, at.x, at.y - bob);
        ui_report_target(ui, "hinted landing", at.x, at.y);
    }
    ui->draws_beneath = false;
}
