#include "client/window/screens/maker/rule_pages.h"

#include "client/window/screens/game/rules/rule_rows.h"
#include "common/kinds/crossing/model/rule_file.h"
#include "common/kinds/crossing/rule_text.h"
#include "common/kinds/crossing/text_phrases.h"

enum { RULE_PICTURE = 30, NUMBER_DISC = 28 };
/* Laying out more text than this after every edit would hold the window up. */
enum { MAX_WORDS_BYTES = 4000 };

/* ---- In words ---- */

void rules_in_words(Maker *maker, Card *card) {
    const Scene *scene = draft_scene(&maker->draft);
    RuleList rules = scene_list_rules(scene, NULL, scene->time_limit ? CLOCK_RUNNING : CLOCK_NONE);
    RuleList shown = rules;
    shown.items.count = 0;
    for (size_t bytes = 0; shown.items.count < rules.items.count && bytes < MAX_WORDS_BYTES;)
        bytes += rules.items.items[shown.items.count++].text.size;
    rule_rows(maker->ctx, card, &shown,
              (RuleRowsDef){TEXT_SMALL, RULE_PICTURE, GAP / 2.0, .has_details = true});
    if (shown.items.count < rules.items.count)
        card_text(maker->ctx->ui, card, _("The rest is too long to show here."),
                  dim_style(TEXT_SMALL, MAX_LINES));
    rule_list_free(&rules);
}

static RuleList list_with(const Maker *maker, Rule *rule) {
    CrossingSpec puzzle = maker->draft.puzzle;
    puzzle.rules = rule;
    puzzle.rule_count = rule != NULL;
    RuleList list = {0};
    crossing_list_rules(&puzzle, NULL, &list);
    return list;
}

static bool list_has(const RuleList *list, const RuleItem *item) {
    for (size_t i = 0; i < list->items.count; i++)
        if (bytes_equal(buffer_bytes(&list->items.items[i].text), buffer_bytes(&item->text)))
            return true;
    return false;
}

/* Rules that are alike share their sentences, so one rule's are what it adds to `ruleless`, which
 * is the list of the puzzle with no rules. The caller frees the text. */
static Buffer describe_rule(const Maker *maker, Rule rule, const RuleList *ruleless) {
    RuleList list = list_with(maker, &rule);
    Buffer text = {0};
    for (const RuleItem *item = list.items.items; item < list.items.items + list.items.count;
         item++)
        if (item->topic != TOPIC_DETAIL && !list_has(ruleless, item))
            add_sentence(&text, "%s", buffer_text(&item->text));
    rule_list_free(&list);
    return text;
}

/* ---- The list ---- */

void rule_page_load(Maker *maker) {
    bool is_new = maker->index == maker->draft.puzzle.rule_count;
    maker->rule = is_new ? (Rule){.places = EVERY_PLACE} : maker->draft.rules[maker->index];
    if (maker->rule.sum.when == EVERY_ROLE) maker->rule.sum.when = 0;
}

static void open_rule(Maker *maker, uint32_t index) {
    maker_open_page(maker, PAGE_RULE, index, "done");
    rule_page_load(maker);
}

static ItemAction rule_row(Maker *maker, uint32_t index, const RuleList *ruleless) {
    Ui *ui = maker->ctx->ui;
    bool is_idle = maker->verdict.is_idle[index];
    Buffer text = describe_rule(maker, maker->draft.rules[index], ruleless);
    ItemDef item = {FORMAT("rule %u", index + 1), buffer_text(&text),
                    is_idle ? _("This rule changes nothing.") : "", COLOUR_BAD,
                    FORMAT(_("Remove rule %u"), index + 1)};
    Rect picture;
    ItemAction action = maker_item_row(maker, item, &picture);
    buffer_free(&text);
    Rect disc = rect_centred(picture, NUMBER_DISC + (index < 99 ? 0 : GAP), NUMBER_DISC);
    ui_box(ui, disc, is_idle ? COLOUR_BAD : COLOUR_ACCENT, NUMBER_DISC / 2.0);
    ui_label(ui, disc, FORMAT("%u", index + 1), bold_centred(TEXT_SMALL, WHITE));
    return action;
}

void rules_page_show(Maker *maker) {
    MakerForm *form = &maker->form;
    Draft *draft = &maker->draft;
    uint32_t count = draft->puzzle.rule_count;
    if (form_button(form, (Button){"add rule", _("Add a rule"), .dimmed = count == MAX_RULES,
                                   .icon = ICON_PLUS}))
        open_rule(maker, count);
    if (count == 0) form_note(form, _("A rule says what loses the game, such as who eats whom."));
    RuleList ruleless = list_with(maker, NULL);
    for (uint32_t i = 0; i < count && !menu_skip_rows(form->ui, &form->card, i, count); i++) {
        ItemAction action = rule_row(maker, i, &ruleless);
        if (action == ITEM_OPENED) open_rule(maker, i);
        if (action != ITEM_REMOVED) continue;
        maker_open_page(maker, PAGE_RULES, 0, "add rule");
        draft_remove_rule(draft, i);
        maker_note_edit(maker);
        break;
    }
    rule_list_free(&ruleless);
}

/* ---- One rule ---- */

/* A role plays one part in a rule, so choosing it for this part takes it out of the others. */
static void part_rows(Maker *maker, const char *id, const char *heading, RoleSet *part) {
    Rule *rule = &maker->rule;
    RoleSet *parts[] = {&rule->victims, &rule->threats, &rule->guards, &rule->sum.when};
    form_heading(&maker->form, heading);
    for (uint32_t role = 0; role < maker->draft.puzzle.role_count; role++) {
        bool is_chosen = role_in(*part, role);
        Rect picture;
        if (form_chip(&maker->form, FORMAT("%s %u", id, role + 1),
                      role_label(&maker->draft.roles[role]).text, is_chosen, &picture)) {
            for (size_t i = 0; i < COUNT_OF(parts); i++) *parts[i] &= ~role_bit(role);
            if (!is_chosen) *part |= role_bit(role);
        }
        maker_draw_portrait(maker, role, picture);
    }
}

static void sum_rows(Maker *maker) {
    static const char *const labels[] = {N_("At most"), N_("At least"), N_("Never exactly")};
    MakerForm *form = &maker->form;
    Sum *sum = &maker->rule.sum;
    form_heading(form, _("In one place, each figure adds"));
    for (uint32_t role = 0; role < maker->draft.puzzle.role_count; role++)
        form_number(form,
                    (NumberDef){FORMAT("amount %u", role + 1),
                                role_label(&maker->draft.roles[role]).text, -MAX_SUM_NUMBER,
                                .max = MAX_SUM_NUMBER},
                    &sum->amounts[role]);
    form_heading(form, _("The total must be"));
    for (BoundKind kind = 0; kind < BOUND_COUNT; kind++) {
        int32_t bound = sum->has_bound[kind] ? sum->bounds[kind] : NO_NUMBER;
        form_number(form,
                    (NumberDef){bound_names[kind], _(labels[kind]), -MAX_SUM_NUMBER, MAX_SUM_NUMBER,
                                .empty = _("None")},
                    &bound);
        sum->has_bound[kind] = bound != NO_NUMBER;
        sum->bounds[kind] = sum->has_bound[kind] ? bound : 0;
    }
    part_rows(maker, "when", _("Only where one of these is (or choose nobody)"), &sum->when);
}

static void place_rows(Maker *maker) {
    const char *labels[] = {_("Near bank"), _("Island"), _("Far bank"),
                            maker_has_bridge(maker) ? _("Bridge") : _("Boat")};
    PlaceSet *places = &maker->rule.places;
    form_heading(&maker->form, _("Where it holds"));
    for (uint32_t place = 0; place < PLACE_COUNT; place++)
        if ((place != LANDING_ISLAND || maker->draft.puzzle.island) &&
            form_chip(&maker->form, FORMAT("where %s", place_names[place]), labels[place],
                      place_in(*places, place), NULL))
            *places ^= 1U << place;
}

void rule_page_show(Maker *maker) {
    static const char *const names[] = {"threat", "outnumbered", "sum", NULL};
    static const char *const labels[] = {N_("Left together"), N_("Outnumbered"), N_("A total")};
    MakerForm *form = &maker->form;
    Rule *rule = &maker->rule;
    uint32_t kind = rule->form;
    form_choice(form, (ChoiceDef){"form", _("The kind of rule"), names, .labels = labels}, &kind);
    rule->form = kind;
    if (kind == RULE_SUM) {
        sum_rows(maker);
    } else {
        part_rows(maker, "threat", kind == RULE_THREAT ? _("Never leave…") : _("Never let…"),
                  &rule->threats);
        part_rows(maker, "victim", kind == RULE_THREAT ? _("…with…") : _("…outnumber…"),
                  &rule->victims);
    }
    if (kind != RULE_OUTNUMBERED)
        part_rows(maker, "unless", _("…unless one of these is there"), &rule->guards);
    place_rows(maker);
    form_text(form,
              (TextFieldDef){"says", _("Leave empty for Ferry's words"), MAX_SAYING,
                             .label = _("The rule in your own words")},
              rule->says);
    form_text(form,
              (TextFieldDef){"outcome", _("The wolf has eaten the goat."), MAX_OUTCOME,
                             .label = _("What happens if it is broken")},
              rule->outcome);
    if (form->is_changed && !draft_rule_lacks(&maker->draft, rule))
        draft_set_rule(&maker->draft, maker->index, rule);
}
