#include "common/crossing/phrases.h"

#include "common/text/unicode.h"

#include <string.h>

enum { FIRST_SMALL_ACCENTED = 0xDF, LAST_LATIN = 0x24F };

static int32_t initial_of(const Role *role) {
    Bytes label = bytes_of_text(role->looks.label);
    return text_take(&label);
}

/* As in "walker 3" and "wife-b". */
static bool ends_in_a_tag(const char *label) {
    const char *end = label + strlen(label), *tag = end;
    while (tag > label && tag[-1] != ' ' && tag[-1] != '-') tag--;
    return tag > label && (end - tag == 1 || !tag[strspn(tag, "0123456789")]);
}

bool role_has_a_name(const Role *role) {
    int32_t initial = initial_of(role);
    bool is_small = (initial >= 'a' && initial <= 'z') ||
                    (initial >= FIRST_SMALL_ACCENTED && initial <= LAST_LATIN);
    return role->count == 1 && (!is_small || ends_in_a_tag(role->looks.label));
}

static const char *article_for(const Role *role) {
    static const char *const exceptions[][2] = {{"uni", "a "},  {"eu", "a "},    {"ewe", "a "},
                                                {"one-", "a "}, {"heir", "an "}, {"honest", "an "}};
    const char *label = role->looks.label;
    if (role_has_a_name(role) || initial_of(role) > LAST_LATIN) return "";
    if (role->count == 1) return "the ";
    for (size_t i = 0; i < COUNT_OF(exceptions); i++)
        if (strncmp(label, exceptions[i][0], strlen(exceptions[i][0])) == 0)
            return exceptions[i][1];
    return strchr("aeiouAEIOU", label[0]) ? "an " : "a ";
}

void phrase_one(const Role *role, Buffer *out) {
    buffer_printf(out, "%s%s", article_for(role), role->looks.label);
}

void phrase_all(const Role *role, Buffer *out) {
    if (role->count == 1)
        phrase_one(role, out);
    else
        buffer_append_text(out, role->looks.plural);
}

uint32_t roles_in(const Puzzle *puzzle, RoleSet set) {
    uint32_t count = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) count += role_in(set, role);
    return count;
}

void phrase_separator(uint32_t index, uint32_t count, const char *last, Buffer *out) {
    if (index > 0) buffer_append_text(out, index + 1 < count ? ", " : last);
}

void phrase_roles(const Puzzle *puzzle, RoleSet set, Naming *name, const char *last, Buffer *out) {
    for (uint32_t role = 0, index = 0; role < puzzle->role_count; role++) {
        if (!role_in(set, role)) continue;
        phrase_separator(index++, roles_in(puzzle, set), last, out);
        name(&puzzle->roles[role], out);
    }
}

void phrase_group(const Puzzle *puzzle, const Group *group, RoleSet set, Buffer *out) {
    RoleSet present = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (role_in(set, role) && group->of[role] > 0) present |= (RoleSet)1 << role;
    if (!present) buffer_append_text(out, "nobody");
    for (uint32_t i = 0, index = 0; i < puzzle->role_count; i++) {
        if (!role_in(present, i)) continue;
        const Role *role = &puzzle->roles[i];
        phrase_separator(index++, roles_in(puzzle, present), " and ", out);
        if (role->count == 1)
            phrase_one(role, out);
        else
            buffer_printf(out, "%u %s", group->of[i],
                          group->of[i] == 1 ? role->looks.label : role->looks.plural);
    }
}

void phrase_capitalise(Buffer *out, size_t start) {
    if (start < out->size && out->data[start] >= 'a' && out->data[start] <= 'z')
        out->data[start] -= 'a' - 'A';
}
