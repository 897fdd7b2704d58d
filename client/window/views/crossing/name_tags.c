#include "client/window/views/crossing/name_tags.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/icons.h"
#include "client/window/views/base/world_labels.h"
#include "client/window/views/crossing/hit_boxes.h"
#include "common/kinds/crossing/text_phrases.h"

#include <string.h>

#define SUM_COLOUR 0xFFE28FFFU

enum { TAG_HEIGHT = 18, ICON = 12, ICON_GAP = 2, MIN_WIDTH_FOR_ROOMY_TAG = 56 };
enum { MIN_BADGE_SIZE = 15, MAX_BADGE_SIZE = 22, COUNT_HEIGHT = 26 };
enum { NUMBER_KEYS = 10, KEY_CAP_SIZE = 18 };

typedef struct {
    Icon icon;
    char text[MAX_LABEL + 1];
    double width;
    uint32_t colour;
} TagPart;

typedef struct {
    TagPart parts[4];
    size_t count;
    TextStyle style;
    double width, gap;
} NameTag;

static void add_tag_part(NameTag *tag, Ui *ui, Icon icon, const char *text, uint32_t colour) {
    TagPart *part = &tag->parts[tag->count++];
    *part = (TagPart){
        icon, .width = ui_measure(ui, text, tag->style, 0).width + (icon ? ICON + ICON_GAP : 0),
        .colour = colour};
    snprintf(part->text, sizeof part->text, "%s", text);
    tag->width += part->width + tag->gap;
}

/* `name` may be NULL. */
static NameTag build_tag(const CrossingView *view, const Role *role, Ui *ui, double space,
                         const char *name, bool with_measures) {
    const CrossingSpec *puzzle = view->puzzle;
    NameTag tag = {.style = {TEXT_TINY, WHITE, .bold = true},
                   .gap = space < MIN_WIDTH_FOR_ROOMY_TAG ? 2 : 6};
    tag.width = tag.gap;
    if (name) add_tag_part(&tag, ui, ICON_NONE, name, WHITE);
    char number[16];
    snprintf(number, sizeof number, "%u", role->weight);
    if (with_measures && puzzle->max_weight > 0) add_tag_part(&tag, ui, ICON_WEIGHT, number, WHITE);
    snprintf(number, sizeof number, "%u", role->pace);
    if (with_measures && crossing_has_paces(puzzle))
        add_tag_part(&tag, ui, ICON_CLOCK, number, WHITE);
    const char *amount = view->sum_labels[role - puzzle->roles].text;
    if (with_measures && amount[0]) add_tag_part(&tag, ui, ICON_NONE, amount, SUM_COLOUR);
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
    bool has_amount = view->sum_labels[role - puzzle->roles].text[0];
    bool has_measures = puzzle->max_weight > 0 || crossing_has_paces(puzzle) || has_amount;
    if (is_named && has_measures && puzzle->rule_count == 0) {
        const Role *longest = longest_named(puzzle);
        is_named =
            build_tag(view, longest, ui, space, role_label(longest).text, true).width <= space;
    }
    if (!is_named) return build_tag(view, role, ui, space, NULL, true);
    NameTag tag = build_tag(view, role, ui, space, role_label(role).text, true);
    /* A tag that names a whole group may extend over its neighbours. */
    bool names_group = role->count > 1 && !has_measures && !view->layout.groups_ashore &&
                       !role_has_lookalike(puzzle, role);
    if (tag.width <= (names_group ? 2 * space : space)) return tag;
    /* An abbreviation adds nothing if the figure can be recognised by its appearance. */
    if (role_is_recognisable(puzzle, role)) return build_tag(view, role, ui, space, NULL, true);
    tag = build_tag(view, role, ui, space, abbreviation, true);
    if (tag.width <= space) return tag;
    /* A badge already tells the figure from those that look like it, and so does its number in a
     * sum. */
    bool keeps_measures = has_amount || (has_measures && role->looks.badge[0]);
    return build_tag(view, role, ui, space, keeps_measures ? NULL : abbreviation, keeps_measures);
}

/* Draws a label's background if the space is free, and returns whether it was. */
static bool claim(Ui *ui, Rect frame, uint32_t colour, double radius) {
    if (!world_label_fits(ui, frame)) return false;
    ui_box(ui, frame, colour, radius);
    ui_report_area(ui, "labels", frame);
    return true;
}

/* Returns a frame that is centred on `x`, or as near to that as the window allows. */
static Rect frame_at(const Ui *ui, double x, double top, double width, double height) {
    double left = x - width / 2;
    if (x > ui->safe.x && x < ui->safe.x + ui->safe.width)
        left = fmax(fmin(left, ui->safe.x + ui->safe.width - width - 1), ui->safe.x + 1);
    return (Rect){round(left), round(top), ceil(width), height};
}

static bool draw_name_tag(Ui *ui, const NameTag *tag, Rect frame) {
    if (!claim(ui, frame, COLOUR_DARK & 0xFFFFFFD8, fmin(tag->gap + 3, frame.height / 2)))
        return false;
    rect_cut_left(&frame, tag->gap, 0);
    for (size_t i = 0; i < tag->count; i++) {
        const TagPart *part = &tag->parts[i];
        Rect box = rect_cut_left(&frame, part->width, tag->gap);
        if (part->icon) icon_draw(ui, part->icon, rect_cut_left(&box, ICON, ICON_GAP), GOLD);
        box.width += GAP;
        TextStyle style = tag->style;
        style.colour = part->colour;
        ui_label(ui, box, part->text, style);
    }
    return true;
}

static void draw_count(const CrossingView *view, Ui *ui, uint32_t figure) {
    const char *text = FORMAT("×%u", view->animation.groups[figure].count);
    Rect area = hit_box_figure(view, ui, figure);
    bool is_large = view->layout.drawn_per_group > 1;
    TextStyle style = bold_centred(is_large ? TEXT_BODY : TEXT_TINY, COLOUR_TEXT);
    double height = is_large ? COUNT_HEIGHT : TAG_HEIGHT;
    double width = ui_measure(ui, text, style, 0).width + height / 2;
    /* A name tag takes the place beneath the feet. */
    double tops[] = {area.y + area.height - height * 0.2, area.y + area.height - height - 1,
                     area.y - height * 0.7};
    for (size_t i = view->layout.has_name_tags; i < COUNT_OF(tops); i++) {
        Rect frame = frame_at(ui, area.x + area.width * (i ? 1.1 : 0.5), tops[i], width, height);
        if (!claim(ui, frame, COLOUR_CARD, height / 2)) continue;

        ui_label(ui, rect_grown(frame, 2), text, style);
        return;
    }
}

static void draw_badge(const CrossingView *view, Ui *ui, uint32_t figure) {
    const char *badge = figure_role(view, figure)->looks.badge;
    Rect area = hit_box_figure(view, ui, figure);
    double size = clamp(round(area.width * 0.36), MIN_BADGE_SIZE, MAX_BADGE_SIZE);
    TextStyle style = bold_centred(size < MAX_BADGE_SIZE ? TEXT_TINY : TEXT_SMALL, COLOUR_TEXT);
    double width = fmax(size, ui_measure(ui, badge, style, 0).width + 4);
    Rect disc = frame_at(ui, area.x + area.width * 0.14, area.y + area.height * 0.92 - size - 2,
                         width + 2, size + 2);
    if (!claim(ui, disc, COLOUR_TEXT, disc.height / 2)) return;
    ui_box(ui, rect_grown(disc, -1), WHITE, size / 2);
    ui_label(ui, rect_grown(disc, 4), badge, style);
}

/* If no other role looks the same, only the first figure of a role in each place is named. */
static bool is_named(const CrossingView *view, const CrossingState *crossing, uint32_t figure) {
    const Role *role = figure_role(view, figure);
    if (!view->layout.has_names) return false;
    if (role_has_lookalike(view->puzzle, role) || view->layout.groups_ashore) return true;
    for (uint32_t other = figure; other-- > 0 && figure_role(view, other) == role;)
        if (crossing->places[other] == crossing->places[figure] ||
            (crossing->places[other] >= ABOARD && crossing->places[figure] >= ABOARD))
            return false;
    return true;
}

/* A label goes beneath the feet, unless it would cover the faces of the row in front. */
static bool is_labelled_above(const CrossingView *view, uint32_t place, uint32_t figure) {
    const Grid *grid = layout_grid(&view->layout, place);
    return grid->is_tight && layout_index(&view->layout, place, figure) < grid->columns;
}

static void place_name_tag(const CrossingView *view, const CrossingState *crossing, Ui *ui,
                           uint32_t figure) {
    uint32_t place = crossing->places[figure];
    Rect area = hit_box_figure(view, ui, figure);
    const Grid *grid = layout_grid(&view->layout, place),
               *near = &view->layout.landings[LANDING_NEAR];
    /* The spots of both banks are as far apart on the screen as those of the near front row. */
    bool is_on_bank = place == LANDING_NEAR || place == LANDING_FAR;
    vec3s at =
        is_on_bank ? v3_offset(near->middle, 0, 0, -near->half.z) : figure_position(view, figure);
    double space = grid->spot_width * screen_metre(view, ui, at) - 1;
    NameTag tag = tag_that_fits(view, figure, ui, space, is_named(view, crossing, figure));
    double tops[] = {area.y + area.height, area.y - TAG_HEIGHT - 4};
    bool is_above = is_labelled_above(view, place, figure) &&
                    !(view->ending.is_huddle && ending_involves(&view->ending, figure));
    /* Above any row but the back one, a tag would seem to belong to the figure behind. */
    bool is_at_back = layout_index(&view->layout, place, figure) < grid->columns;
    for (size_t i = 0; tag.count > 0 && i < (is_at_back ? COUNT_OF(tops) : 1); i++)
        if (draw_name_tag(
                ui, &tag,
                frame_at(ui, centre_of(area).x, tops[i != is_above], tag.width, TAG_HEIGHT)))
            return;
}

/* The figures at a loss crowd together, so only the victims, who stand in front, keep labels. A
 * sum is explained by everyone's numbers. */
static bool is_labelled(const CrossingView *view, const CrossingState *crossing, uint32_t figure) {
    if (figure_leader(view, figure) != figure) return false;
    if (!crossing->broken_rule || !crossing_counts_with(crossing, figure, crossing->broken_at))
        return true;
    const Rule *rule = &view->puzzle->rules[crossing->broken_rule - 1];
    return rule->form == RULE_SUM || role_in(rule->victims, crossing_role_of(view->puzzle, figure));
}

void name_tags_draw(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    uint32_t count = view->puzzle->figure_count;
    for (uint32_t figure = 0; figure < count; figure++)
        if (figure_leader(view, figure) == figure && view->animation.groups[figure].count > 1)
            draw_count(view, ui, figure);
    for (uint32_t figure = 0; figure < count; figure++)
        if (is_labelled(view, crossing, figure) && figure_role(view, figure)->looks.badge[0])
            draw_badge(view, ui, figure);
    for (uint32_t figure = 0; view->layout.has_name_tags && figure < count; figure++)
        if (is_labelled(view, crossing, figure)) place_name_tag(view, crossing, ui, figure);
}

void name_tags_draw_keys(const CrossingView *view, const CrossingState *crossing, Ui *ui) {
    /* In a crowd only ten figures could have numbers, and those would hide the rest. */
    if (view->puzzle->figure_count > NUMBER_KEYS || view->layout.groups_ashore) return;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        Rect area = hit_box_figure(view, ui, figure);
        double above = area.y - KEY_CAP_SIZE - 4, below = area.y + area.height + 1;
        double tops[] = {below, below + TAG_HEIGHT + 1, above, above - TAG_HEIGHT - 2};
        size_t first = is_labelled_above(view, crossing->places[figure], figure) ? 2 : 0;
        char digit[] = {(char)('0' + (figure + 1) % 10), 0};
        for (size_t i = 0; i < COUNT_OF(tops); i++) {
            Rect box = frame_at(ui, centre_of(area).x, tops[(first + i) % COUNT_OF(tops)],
                                KEY_CAP_SIZE, KEY_CAP_SIZE);
            if (!claim(ui, box, COLOUR_CARD, 5)) continue;
            ui_label(ui, box, digit, bold_centred(TEXT_TINY, COLOUR_TEXT));
            ui_report_target(ui, digit, centre_of(box).x, centre_of(box).y);
            break;
        }
    }
}
