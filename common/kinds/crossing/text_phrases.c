#include "common/kinds/crossing/text_phrases.h"

#include "common/base/utf8.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_ACCENTED_LOWER_CASE = 0xDF, LAST_LATIN = 0x24F };

static int32_t initial_of(const Role *role) {
    Bytes label = bytes_of_text(role->looks.label);
    return utf8_next(&label);
}

/* Matches labels such as "walker 3" and "wife-b". */
static bool ends_in_a_suffix(const char *label) {
    const char *end = label + strlen(label), *tag = end;
    while (tag > label && tag[-1] != ' ' && tag[-1] != '-') tag--;
    return tag > label && (end - tag == 1 || !tag[strspn(tag, "0123456789")]);
}

bool role_has_proper_name(const Role *role) {
    int32_t initial = initial_of(role);
    bool is_lower_case = (initial >= 'a' && initial <= 'z') ||
                         (initial >= FIRST_ACCENTED_LOWER_CASE && initial <= LAST_LATIN);
    return role->count == 1 && (!is_lower_case || ends_in_a_suffix(role->looks.label));
}

static const char *article_for(const Role *role) {
    static const char *const exceptions[][2] = {{"uni", "a "},  {"eu", "a "},    {"ewe", "a "},
                                                {"one-", "a "}, {"heir", "an "}, {"honest", "an "}};
    const char *label = role->looks.label;
    if (role_has_proper_name(role) || initial_of(role) > LAST_LATIN) return "";
    if (role->count == 1) return "the ";
    for (size_t i = 0; i < COUNT_OF(exceptions); i++)
        if (strncmp(label, exceptions[i][0], strlen(exceptions[i][0])) == 0)
            return exceptions[i][1];
    return strchr("aeiouAEIOU", label[0]) ? "an " : "a ";
}

Phrase phrase_from(Buffer *words) {
    Phrase phrase;
    text_copy(phrase.text, sizeof phrase.text, buffer_text(words));
    buffer_free(words);
    return phrase;
}

/* A generated puzzle puts a colour before a noun, and the two are translated separately. */
Phrase role_label(const Role *role) {
    const char *label = role->looks.label, *space = strchr(label, ' ');
    char colour[MAX_LABEL + 1];
    snprintf(colour, sizeof colour, "%.*s", space ? (int)(space - label) : 0, label);
    Buffer words = {0};
    if (space && translate_scene_text(label) == label && translate_scene_text(colour) != colour &&
        translate_scene_text(space + 1) != space + 1)
        buffer_printf(&words, C_("a colour and a figure", "%s %s"), translate_scene_text(colour),
                      translate_scene_text(space + 1));
    else
        buffer_append_text(&words, translate_scene_text(label));
    return phrase_from(&words);
}

/* Articles and plurals are English grammar, so a translated label gets neither. */
static bool append_translation(const Role *role, Buffer *out) {
    Phrase label = role_label(role);
    bool is_translated = strcmp(label.text, role->looks.label) != 0;
    if (is_translated) buffer_append_text(out, label.text);
    return is_translated;
}

void phrase_one(const Role *role, Buffer *out) {
    if (!append_translation(role, out))
        buffer_printf(out, "%s%s", article_for(role), role->looks.label);
}

void phrase_all(const Role *role, Buffer *out) {
    if (role->count == 1)
        phrase_one(role, out);
    else if (!append_translation(role, out))
        buffer_append_text(out, role->looks.plural);
}

void phrase_the(const Role *role, Buffer *out) {
    if (role->count == 1)
        phrase_one(role, out);
    else if (!append_translation(role, out))
        buffer_printf(out, "%s%s", initial_of(role) > LAST_LATIN ? "" : "the ", role->looks.plural);
}

bool crossing_is_bridge(const CrossingSpec *puzzle) {
    return puzzle->setting == SETTING_BRIDGE;
}

uint32_t roles_in(const CrossingSpec *puzzle, RoleSet set) {
    uint32_t count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) count += role_in(set, role);
    return count;
}

RoleSet roles_present(const CrossingSpec *puzzle, const Group *group) {
    RoleSet set = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (group->of[role] > 0) set |= role_bit(role);
    return set;
}

RoleSet roles_that_row(const CrossingSpec *puzzle) {
    RoleSet set = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].rows) set |= role_bit(role);
    return set;
}

RoleSet roles_starting_at(const CrossingSpec *puzzle, Landing landing) {
    RoleSet set = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].start == landing) set |= role_bit(role);
    return set;
}

RoleSet roles_ending_at(const CrossingSpec *puzzle, uint32_t goal) {
    RoleSet set = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].goal == goal) set |= role_bit(role);
    return set;
}

void phrase_separator(uint32_t index, uint32_t count, const char *last, Buffer *out) {
    if (index > 0) buffer_append_text(out, index + 1 < count ? C_("in a list", ", ") : last);
}

Phrase phrase_roles(const CrossingSpec *puzzle, RoleSet set, RoleNamer *name,
                    Conjunction conjunction) {
    Buffer words = {0};
    for (uint32_t role = 0, index = 0; role < puzzle->role_count; role++) {
        if (!role_in(set, role)) continue;
        phrase_separator(index++, roles_in(puzzle, set),
                         conjunction == JOINED_BY_OR ? _(" or ") : _(" and "), &words);
        name(&puzzle->roles[role], &words);
    }
    return phrase_from(&words);
}

Phrase phrase_any_of(const CrossingSpec *puzzle, RoleSet set) {
    return phrase_roles(puzzle, set, phrase_one, JOINED_BY_OR);
}

Phrase phrase_all_of(const CrossingSpec *puzzle, RoleSet set) {
    return phrase_roles(puzzle, set, phrase_all, JOINED_BY_AND);
}

static void append_count(const Role *role, uint32_t count, Buffer *out) {
    Buffer noun = {0};
    if (count == 1)
        buffer_append_text(&noun, role_label(role).text);
    else
        phrase_all(role, &noun);
    buffer_printf(out, C_("so many figures", "%u %s"), count, phrase_from(&noun).text);
}

Phrase phrase_group(const CrossingSpec *puzzle, const Group *group, RoleSet set) {
    Buffer words = {0};
    RoleSet present = set & roles_present(puzzle, group);
    if (!present) buffer_append_text(&words, _("nobody"));
    for (uint32_t i = 0, index = 0; i < puzzle->role_count; i++) {
        if (!role_in(present, i)) continue;
        const Role *role = &puzzle->roles[i];
        phrase_separator(index++, roles_in(puzzle, present), _(" and "), &words);
        if (role->count == 1)
            phrase_one(role, &words);
        else
            append_count(role, group->of[i], &words);
    }
    return phrase_from(&words);
}

Phrase phrase_places(const CrossingSpec *puzzle, PlaceSet places, Conjunction conjunction) {
    bool is_choice = conjunction == JOINED_BY_OR;
    const char *parts[PLACE_COUNT];
    uint32_t count = 0;
    if (place_in(places, LANDING_NEAR) && place_in(places, LANDING_FAR))
        parts[count++] = is_choice ? _("on either bank") : _("on each bank");
    else if (place_in(places, LANDING_NEAR))
        parts[count++] = _("on the near bank");
    else if (place_in(places, LANDING_FAR))
        parts[count++] = _("on the far bank");
    if (puzzle->island && place_in(places, LANDING_ISLAND)) parts[count++] = _("on the island");
    if (place_in(places, ABOARD))
        parts[count++] = crossing_is_bridge(puzzle) ? C_("a place", "on the bridge")
                                                    : C_("a place", "in the boat");
    Buffer words = {0};
    for (uint32_t i = 0; i < count; i++) {
        phrase_separator(i, count, is_choice ? _(" or ") : _(" and "), &words);
        buffer_append_text(&words, parts[i]);
    }
    return phrase_from(&words);
}

Phrase phrase_bounds(const Sum *sum) {
    uint32_t count = 0;
    for (BoundKind kind = 0; kind < BOUND_COUNT; kind++) count += sum->has_bound[kind];
    Buffer words = {0};
    for (uint32_t kind = 0, listed = 0; kind < BOUND_COUNT; kind++) {
        if (!sum->has_bound[kind]) continue;
        phrase_separator(listed++, count, _(" or "), &words);
        buffer_printf(&words,
                      kind == BOUND_AT_MOST    ? _("more than %d")
                      : kind == BOUND_AT_LEAST ? _("less than %d")
                                               : _("exactly %d"),
                      sum->bounds[kind]);
    }
    return phrase_from(&words);
}

void phrase_capitalise(Buffer *out, size_t start) {
    if (start < out->size && out->data[start] >= 'a' && out->data[start] <= 'z')
        out->data[start] -= 'a' - 'A';
}
