#include "client/window/screens/maker/model/draft.h"

#include "common/kinds/crossing/kind.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

/* ---- The history ---- */

static void drop_versions_from(Draft *draft, size_t first) {
    while (draft->version_count > first) scene_release(draft->versions[--draft->version_count]);
}

void draft_free(Draft *draft) {
    drop_versions_from(draft, 0);
}

Scene *draft_scene(const Draft *draft) {
    return draft->version_count > 0 ? draft->versions[draft->current] : NULL;
}

static bool check_is_crossing(const Scene *scene, Error *err) {
    return scene->kind == &crossing_kind ||
           error_set(err, REASON_BAD_SCENE, N_("That puzzle is not a river crossing."));
}

static void derive_id(Draft *draft) {
    text_copy(draft->header.id, sizeof draft->header.id, id_for_title(draft->header.title).text);
}

static void link_copy(Draft *draft) {
    draft->header.spec = &draft->puzzle;
    draft->header.canonical = (Buffer){0};
    draft->puzzle.roles = draft->roles;
    draft->puzzle.rules = draft->rules;
}

static void copy_scene(Draft *draft, const Scene *scene) {
    const CrossingSpec *puzzle = scene->spec;
    draft->header = *scene;
    draft->puzzle = *puzzle;
    memcpy(draft->roles, puzzle->roles, puzzle->role_count * sizeof(Role));
    memcpy(draft->rules, puzzle->rules, puzzle->rule_count * sizeof(Rule));
    link_copy(draft);
}

static void copy_current_version(Draft *draft) {
    if (draft_scene(draft)) copy_scene(draft, draft_scene(draft));
}

/* Returns the editable copy as a scene, and puts the copy back as it was. */
static Scene *take_copy(Draft *draft, Error *err) {
    Buffer file = {0};
    ErrorList errors = {0};
    scene_write_file(&draft->header, &file);
    Scene *scene = scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &errors);
    char first[MAX_SENTENCE];
    error_list_first(&errors, first, sizeof first);
    if (!scene) error_set(err, REASON_BAD_SCENE, "%s", first);
    buffer_free(&errors.lines);
    buffer_free(&file);
    copy_current_version(draft);
    return scene;
}

Scene *draft_playable_part(Draft *draft) {
    CrossingSpec *puzzle = &draft->puzzle;
    if (puzzle->figure_count <= MAX_PLAYED_FIGURES) return scene_retain(draft_scene(draft));
    if (puzzle->role_count > MAX_PLAYED_FIGURES) puzzle->role_count = MAX_PLAYED_FIGURES;
    uint32_t share = MAX_PLAYED_FIGURES / puzzle->role_count;
    for (Role *role = draft->roles; role < draft->roles + puzzle->role_count; role++)
        if (role->count > share) role->count = share;
    puzzle->rule_count = 0;
    return take_copy(draft, &(Error){0});
}

static void add_version(Draft *draft, Scene *scene, uint64_t series) {
    const Scene *old = draft_scene(draft);
    if (!old || !bytes_equal(buffer_bytes(&old->canonical), buffer_bytes(&scene->canonical))) {
        scene_retain(scene);
        bool replaces = series != 0 && series == draft->series;
        drop_versions_from(draft, draft->current + !replaces);
        if (draft->version_count == MAX_DRAFT_VERSIONS) {
            scene_release(draft->versions[0]);
            list_remove_at(draft->versions, &draft->version_count, 0, sizeof(Scene *));
        }
        draft->current = draft->version_count++;
        draft->versions[draft->current] = scene;
        draft->series = series;
    }
    copy_current_version(draft);
}

bool draft_commit(Draft *draft, uint64_t series, Error *err) {
    CrossingSpec *puzzle = &draft->puzzle;
    if (puzzle->min_crew > puzzle->seats) puzzle->min_crew = puzzle->seats;
    Scene *scene = take_copy(draft, err);
    if (!scene) return false;
    add_version(draft, scene, series);
    scene_release(scene);
    return true;
}

bool draft_open(Draft *draft, Scene *scene, Error *err) {
    if (!check_is_crossing(scene, err)) return false;
    add_version(draft, scene, 0);
    return true;
}

bool draft_open_as_own(Draft *draft, const Scene *scene, Error *err) {
    if (!check_is_crossing(scene, err)) return false;
    copy_scene(draft, scene);
    derive_id(draft);
    return draft_commit(draft, 0, err);
}

bool draft_can_undo(const Draft *draft) {
    return draft->current > 0;
}

bool draft_can_redo(const Draft *draft) {
    return draft->current + 1 < draft->version_count;
}

void draft_undo(Draft *draft) {
    draft->current -= draft_can_undo(draft);
    draft->series = 0;
    copy_current_version(draft);
}

void draft_redo(Draft *draft) {
    draft->current += draft_can_redo(draft);
    draft->series = 0;
    copy_current_version(draft);
}

/* ---- The whole puzzle ---- */

static bool belongs_in_id(uint8_t byte) {
    return byte >= 0x80 || (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9');
}

DerivedId id_for_title(const char *title) {
    char folded[MAX_TITLE + 1], words[MAX_TITLE + sizeof "my-"] = "my-";
    text_copy_folded(folded, sizeof folded, bytes_of_text(title));
    size_t size = strlen(words);
    for (const char *at = folded + (strncmp(folded, "my ", 3) == 0 ? 3 : 0); *at; at++) {
        if (belongs_in_id((uint8_t)*at))
            words[size++] = *at;
        else if (words[size - 1] != '-')
            words[size++] = '-';
    }
    DerivedId id;
    text_copy(id.text, sizeof id.text, words);
    size = strlen(id.text);
    if (id.text[size - 1] == '-') id.text[size - 1] = 0;
    return id;
}

void draft_set_title(Draft *draft, const char *title) {
    if (!text_is_visible(bytes_of_text(title))) return;
    bool id_follows = strcmp(draft->header.id, id_for_title(draft->header.title).text) == 0;
    text_copy(draft->header.title, sizeof draft->header.title, title);
    if (id_follows) derive_id(draft);
}

void draft_start_afresh(Draft *draft, const char *title, const Role *first) {
    draft->header = (Scene){&crossing_kind, .players = DEFAULT_PLAYERS};
    draft->puzzle =
        (CrossingSpec){.seats = 2, .min_crew = 1, .direct = true, .boat_goal = ANY_LANDING};
    link_copy(draft);
    text_copy(draft->header.title, sizeof draft->header.title, title);
    derive_id(draft);
    draft_add_role(draft, first);
}

uint32_t draft_set_island(Draft *draft, bool has_island) {
    CrossingSpec *puzzle = &draft->puzzle;
    puzzle->island = has_island;
    if (has_island) return 0;
    if (puzzle->boat_start == LANDING_ISLAND) puzzle->boat_start = LANDING_NEAR;
    if (puzzle->boat_goal == LANDING_ISLAND) puzzle->boat_goal = ANY_LANDING;
    for (Role *role = draft->roles; role < draft->roles + puzzle->role_count; role++) {
        if (role->start == LANDING_ISLAND) role->start = LANDING_NEAR;
        if (role->goal == LANDING_ISLAND) role->goal = LANDING_FAR;
    }
    uint32_t before = puzzle->rule_count;
    for (uint32_t i = before; i-- > 0;)
        if (draft_rule_lacks(draft, &draft->rules[i])) draft_remove_rule(draft, i);
    return before - puzzle->rule_count;
}

/* ---- Roles ---- */

static bool is_name_taken(const Draft *draft, uint32_t role) {
    for (uint32_t other = 0; other < draft->puzzle.role_count; other++)
        if (other != role && strcmp(draft->roles[other].name, draft->roles[role].name) == 0)
            return true;
    return false;
}

/* Two roles may have one label, but a number must then tell their names apart. */
static void name_after_label(Draft *draft, uint32_t index) {
    Role *role = &draft->roles[index];
    text_copy_folded(role->name, sizeof role->name, bytes_of_text(role->looks.label));
    char cut[sizeof role->name - sizeof " 64"], stem[sizeof cut];
    text_copy(cut, sizeof cut, role->name);
    /* The cut may have left a space at the end. */
    text_copy_folded(stem, sizeof stem, bytes_of_text(cut));
    for (uint8_t number = 2; is_name_taken(draft, index); number++)
        snprintf(role->name, sizeof role->name, "%s %u", stem, number);
}

bool draft_add_role(Draft *draft, const Role *role) {
    if (draft->puzzle.role_count == MAX_ROLES) return false;
    uint32_t index = draft->puzzle.role_count++;
    draft->roles[index] = *role;
    name_after_label(draft, index);
    return true;
}

void draft_rename_role(Draft *draft, uint32_t role, const char *label) {
    if (!text_is_visible(bytes_of_text(label))) return;
    Appearance *looks = &draft->roles[role].looks;
    text_copy(looks->label, sizeof looks->label, label);
    looks->plural[0] = 0;
    name_after_label(draft, role);
}

/* The later roles each move down one place. */
static RoleSet without_role(RoleSet set, uint32_t role) {
    RoleSet earlier = role_bit(role) - 1;
    return (set & earlier) | (set >> 1 & ~earlier);
}

/* Returns false if the rule means nothing without the role. */
static bool remove_role_from_rule(Rule *rule, uint32_t role) {
    Sum *sum = &rule->sum;
    rule->victims = without_role(rule->victims, role);
    rule->threats = without_role(rule->threats, role);
    rule->guards = without_role(rule->guards, role);
    if (rule->form != RULE_SUM) return rule->victims && rule->threats;
    if (sum->roles == role_bit(role)) return false;
    memmove(&sum->amounts[role], &sum->amounts[role + 1], (MAX_ROLES - 1 - role) * sizeof(int32_t));
    sum->amounts[MAX_ROLES - 1] = 0;
    sum->roles = without_role(sum->roles, role);
    if (sum->when != EVERY_ROLE) sum->when = without_role(sum->when, role);
    return sum->when != 0;
}

uint32_t draft_remove_role(Draft *draft, uint32_t role) {
    CrossingSpec *puzzle = &draft->puzzle;
    size_t count = puzzle->role_count--;
    list_remove_at(draft->roles, &count, role, sizeof(Role));
    uint32_t before = puzzle->rule_count;
    for (uint32_t i = before; i-- > 0;)
        if (!remove_role_from_rule(&draft->rules[i], role)) draft_remove_rule(draft, i);
    return before - puzzle->rule_count;
}

/* ---- Rules ---- */

RuleLack draft_rule_lacks(const Draft *draft, const Rule *rule) {
    const bool *has = rule->sum.has_bound;
    bool is_sum = rule->form == RULE_SUM;
    if (!is_sum && !rule->threats) return LACKS_THREAT;
    if (!is_sum && !rule->victims) return LACKS_VICTIM;
    if (is_sum && !has[BOUND_AT_MOST] && !has[BOUND_AT_LEAST] && !has[BOUND_NOT])
        return LACKS_BOUND;
    PlaceSet missing = draft->puzzle.island ? 0 : 1 << LANDING_ISLAND;
    return rule->places & ~missing ? LACKS_NOTHING : LACKS_PLACE;
}

void draft_set_rule(Draft *draft, uint32_t index, const Rule *rule) {
    if (index == draft->puzzle.rule_count) draft->puzzle.rule_count++;
    Rule *kept = &draft->rules[index];
    *kept = *rule;
    Sum *sum = &kept->sum;
    sum->roles = 0;
    for (uint32_t role = 0; role < draft->puzzle.role_count; role++)
        if (sum->amounts[role] != 0) sum->roles |= role_bit(role);
    if (sum->when == 0) sum->when = EVERY_ROLE;
}

void draft_remove_rule(Draft *draft, uint32_t index) {
    size_t count = draft->puzzle.rule_count--;
    list_remove_at(draft->rules, &count, index, sizeof(Rule));
}
