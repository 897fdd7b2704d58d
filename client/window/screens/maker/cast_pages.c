#include "client/window/screens/maker/cast_pages.h"

#include "client/window/platform/locale.h"
#include "common/base/utf8.h"
#include "common/kinds/crossing/text_phrases.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_WIDTH = 72, TILE_HEIGHT = 92, TILE_PICTURE = 56, TILE_GAP = 6, COUNT_DISC = 22 };
enum { PORTRAITS_PER_FRAME = 4, HEX_DIGITS = 6, MIN_SIZE = 50, MAX_SIZE = 125, SIZE_STEP = 5 };

static const char *const shape_labels[SHAPE_COUNT] = {N_("Cube"),     N_("Ball"),  N_("Cone"),
                                                      N_("Cylinder"), N_("Beast"), N_("Bird"),
                                                      N_("Cabbage"),  N_("Sack"),  N_("Wedge")};

/* clang-format off */
static const char *const feature_labels[] = {
    N_("Hat"), N_("Halo"), N_("Collar"), N_("Crucifix"), N_("Horns"), N_("Devil's tail"),
    N_("Fangs"), N_("Scowl"), N_("Straw hat"), N_("Top hat"), N_("Cap"), N_("Police cap"),
    N_("Helmet"), N_("Crown"), N_("Hair"), N_("Long hair"), N_("Pigtails"), N_("Bun"), N_("Bow"),
    N_("Beard"), N_("Moustache"), N_("Glasses"), N_("Mask"), N_("Stripes"), N_("Tie"),
    N_("Necklace"), N_("Dungarees"), N_("Belt"), N_("Scarf"), N_("Cane"), N_("Pointed ears"),
    N_("Round ears"), N_("Long ears"), N_("Floppy ears"), N_("Snout"), N_("Whiskers"), N_("Wool"),
    N_("Mane"), N_("Bushy tail"), N_("Thin tail"), N_("Comb"), N_("Leaves"), N_("Holes")};
/* clang-format on */
_Static_assert(COUNT_OF(feature_labels) == FEATURE_COUNT, "each feature has a label");

static const struct {
    uint32_t colour;
    const char *name;
} swatches[] = {
    {0xF1EAD8, N_("White")},  {0xC8452F, N_("Red")},    {0xE58A4E, N_("Orange")},
    {0xE3B23C, N_("Yellow")}, {0x5E9C5A, N_("Green")},  {0x45A8A0, N_("Turquoise")},
    {0x4F86C6, N_("Blue")},   {0x8E6BB8, N_("Purple")}, {0xD9809F, N_("Pink")},
    {0x7A5C44, N_("Brown")},  {0x7D8794, N_("Grey")},   {0x33363D, N_("Black")},
};

/* ---- The cast ---- */

static const char *rowing_label(const Maker *maker) {
    return maker_has_bridge(maker) ? _("Can carry the torch") : _("Can row");
}

static void append_details(const Maker *maker, const Role *role, Buffer *out) {
    const CrossingSpec *puzzle = &maker->draft.puzzle;
    if (role->rows) buffer_printf(out, " · %s", rowing_label(maker));
    if (puzzle->max_weight > 0) buffer_printf(out, " · %s %u", _("Weight"), role->weight);
    if (crossing_has_paces(puzzle))
        buffer_printf(out, " · %s", cost_text(UNIT_MINUTES, role->pace).text);
}

static ItemAction role_row(Maker *maker, uint32_t index) {
    const Role *role = &maker->draft.roles[index];
    Buffer details = {0};
    append_details(maker, role, &details);
    Phrase label = role_label(role);
    const char *remove = FORMAT(_("Remove %s"), label.text);
    ItemDef item = {FORMAT("role %u", index + 1),
                    FORMAT(role->count > 1 ? "%s × %u" : "%s", label.text, role->count),
                    details.size > 0 ? buffer_text(&details) + strlen(" · ") : "", COLOUR_DIM,
                    maker->draft.puzzle.role_count > 1 ? remove : NULL};
    Rect picture;
    ItemAction action = maker_item_row(maker, item, &picture);
    maker_draw_portrait(maker, index, picture);
    buffer_free(&details);
    return action;
}

void cast_page_show(Maker *maker) {
    Draft *draft = &maker->draft;
    if (form_button(&maker->form, (Button){"add figures", _("Add figures"), .icon = ICON_PLUS}))
        maker_open_page(maker, PAGE_ADD_FIGURES, 0, "ready farmer");
    for (uint32_t i = 0; i < draft->puzzle.role_count; i++) {
        ItemAction action = role_row(maker, i);
        if (action == ITEM_OPENED) maker_open_page(maker, PAGE_FIGURE, i, "done");
        if (action != ITEM_REMOVED) continue;
        maker_open_page(maker, PAGE_CAST, 0, "add figures");
        maker_note_lost_rules(maker, draft_remove_role(draft, i));
    }
    form_note(&maker->form, _("Choose a figure to change its name, its numbers or its looks."));
}

/* ---- The ready figures ---- */

static CrossingSpec cast_of_one(Role *role) {
    return (CrossingSpec){role, .role_count = 1};
}

bool ready_portraits_render(Maker *maker, Renderer *renderer) {
    int rendered = 0;
    for (size_t i = 0; maker->page == PAGE_ADD_FIGURES && i < maker->ready_count; i++) {
        if (maker->ready_portraits[i].count > 0 || rendered == PORTRAITS_PER_FRAME) continue;
        CrossingSpec cast = cast_of_one(&maker->ready[i]);
        Figure figure = figure_build(&maker->ready[i].looks, HOLDS_NOTHING);
        portraits_render(&maker->ready_portraits[i], &cast, &figure, renderer);
        figure_free(&figure);
        rendered++;
    }
    return rendered > 0;
}

void ready_portraits_free(Maker *maker) {
    for (size_t i = 0; i < maker->ready_count; i++) portraits_free(&maker->ready_portraits[i]);
}

/* Returns the role that has the same label, or NULL. */
static Role *find_in_cast(Draft *draft, const Role *wanted) {
    for (Role *role = draft->roles; role < draft->roles + draft->puzzle.role_count; role++)
        if (strcmp(role->looks.label, wanted->looks.label) == 0) return role;
    return NULL;
}

static bool add_role(Maker *maker, const Role *role) {
    maker_note_edit(maker);
    if (draft_add_role(&maker->draft, role)) return true;
    overlays_toast(maker->ctx->overlays,
                   FORMAT(_("A puzzle can have at most %d kinds of figure."), MAX_ROLES));
    return false;
}

static void draw_count(Ui *ui, Rect tile, uint32_t count) {
    const char *text = FORMAT("%u", count);
    TextStyle style = bold_centred(TEXT_TINY, WHITE);
    double width = fmax(COUNT_DISC, ui_measure(ui, text, style, 0).width + GAP);
    Rect disc = {tile.x + tile.width - width - 3, tile.y + 3, width, COUNT_DISC};
    ui_box(ui, disc, COLOUR_ACCENT, COUNT_DISC / 2.0);
    ui_label(ui, disc, text, style);
}

static void ready_tile(Maker *maker, size_t index, Rect box) {
    Ui *ui = maker->ctx->ui;
    Role *ready = &maker->ready[index], *added = find_in_cast(&maker->draft, ready);
    Phrase label = role_label(ready);
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    if (scroll_is_near_view(ui, box)) {
        ui_box(ui, box,
               added        ? COLOUR_CHOSEN
               : is_hovered ? COLOUR_BUTTON_HOVER
                            : COLOUR_BUTTON,
               CORNER_RADIUS);
        Rect rest = rect_grown(box, -2);
        CrossingSpec cast = cast_of_one(ready);
        portraits_draw(&maker->ready_portraits[index], &cast, 0, ui,
                       rect_cut_top(&rest, TILE_PICTURE, 0));
        ui_label(ui, rest, label.text, (TextStyle){TEXT_TINY, COLOUR_TEXT, .centred = true, 2});
        if (added) draw_count(ui, box, added->count);
    }
    Widget tile = {WIDGET_BUTTON, box, FORMAT("ready %s", ready->looks.label),
                   FORMAT(added ? "%s × %u" : "%s", label.text, added ? added->count : 0),
                   .is_on = added != NULL};
    if (!control_is_pressed(ui, tile)) return;
    maker_note_edit(maker);
    if (added)
        added->count += added->count < MAX_ROLE_COUNT;
    else
        add_role(maker, ready);
}

static void add_plain_figure(Maker *maker) {
    uint32_t index = maker->draft.puzzle.role_count;
    Role role = maker->ready[0];
    role.looks = (Appearance){index % SHAPE_BEAST, swatches[index % COUNT_OF(swatches)].colour,
                              .size_percent = 100};
    text_copy(role.looks.label, sizeof role.looks.label, FORMAT(_("figure %u"), index + 1));
    if (add_role(maker, &role)) maker_open_page(maker, PAGE_FIGURE, index, "label");
}

void add_figures_page_show(Maker *maker) {
    MakerForm *form = &maker->form;
    if (form_button(form, (Button){"plain figure", _("A figure of my own"), .icon = ICON_PLUS}))
        add_plain_figure(maker);
    double space = form->card.rest.width + TILE_GAP;
    double width = space / floor(space / (TILE_WIDTH + TILE_GAP)) - TILE_GAP;
    for (size_t i = 0; i < maker->ready_count; i++)
        ready_tile(maker, i, form_flow(form, width, TILE_HEIGHT));
}

/* ---- One role ---- */

static bool read_colour(const char *text, uint32_t *colour) {
    const char *digits = text + strspn(text, " #");
    if (strspn(digits, "0123456789abcdefABCDEF") != HEX_DIGITS || digits[HEX_DIGITS]) return false;
    *colour = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

static void colour_rows(Maker *maker, uint32_t *colour) {
    MakerForm *form = &maker->form;
    Ui *ui = form->ui;
    form_heading(form, _("Colour"));
    for (size_t i = 0; i < COUNT_OF(swatches); i++) {
        Rect box = form_flow(form, CONTROL_HEIGHT, CONTROL_HEIGHT), disc = rect_grown(box, -5);
        bool is_chosen = *colour == swatches[i].colour;
        ui_box(ui, disc, swatches[i].colour << 8 | 0xFF, disc.height / 2);
        ui_shape(ui, is_chosen ? (Shape2d){box, COLOUR_ACCENT, box.height / 2, .outline = 3}
                               : (Shape2d){disc, COLOUR_BORDER, disc.height / 2, .outline = 1});
        if (!control_is_pressed(ui, (Widget){WIDGET_BUTTON, box, FORMAT("colour %zu", i + 1),
                                             _(swatches[i].name), .is_on = is_chosen}))
            continue;
        *colour = swatches[i].colour;
        maker_note_edit(maker);
    }
    const char *typed = form_field(
        form, (TextFieldDef){"colour", "#c8452f", HEX_DIGITS + 2, .label = _("Or a colour's code")},
        FORMAT("#%06x", *colour));
    if (typed) read_colour(typed, colour);
}

static void looks_rows(Maker *maker, Appearance *looks) {
    MakerForm *form = &maker->form;
    uint32_t shape = looks->shape;
    form_choice(form, (ChoiceDef){"shape", _("Shape"), shape_names, .labels = shape_labels},
                &shape);
    looks->shape = shape;
    colour_rows(maker, &looks->colour);
    form_count(form, (NumberDef){"size", _("Size (%)"), MIN_SIZE, MAX_SIZE, .step = SIZE_STEP},
               &looks->size_percent);
    form_text(form, (TextFieldDef){"badge", _("A letter or two"), MAX_BADGE, .label = _("Badge")},
              looks->badge);
    form_heading(form, _("Wears or has"));
    for (Feature i = 0; i < FEATURE_COUNT; i++)
        looks->features[i] ^= form_chip(form, FORMAT("feature %s", feature_names[i]),
                                        _(feature_labels[i]), looks->features[i], NULL);
}

void figure_page_show(Maker *maker) {
    MakerForm *form = &maker->form;
    Role *role = &maker->draft.roles[maker->index];
    const char *label = form_field(form, (TextFieldDef){"label", "", MAX_LABEL, .label = _("Name")},
                                   role_label(role).text);
    if (label) draft_rename_role(&maker->draft, maker->index, label);
    form_count(form, (NumberDef){"count", _("How many"), 1, .max = MAX_ROLE_COUNT}, &role->count);
    if (role->count > 1 && locale_is_english())
        form_text(form,
                  (TextFieldDef){"plural", "", sizeof role->looks.plural - 1,
                                 .label = _("The name for several")},
                  role->looks.plural);
    form_checkbox(form, "rows", rowing_label(maker), &role->rows);
    form_count(form, (NumberDef){"weight", _("Weight"), 0, .max = MAX_WEIGHT}, &role->weight);
    form_count(form, (NumberDef){"pace", _("Minutes to cross"), 1, .max = MAX_PACE}, &role->pace);
    maker_route_rows(maker, &role->start, &role->goal);
    looks_rows(maker, &role->looks);
}
