/* The puzzle that is being made, and its history. An edit changes the editable copy, and
 * draft_commit then reads that copy back as a scene file would be read. So every version in the
 * history is a valid scene. A Draft starts as all zeroes, must not be moved, and retains its
 * versions. */
#pragma once

#include "common/kinds/crossing/model/spec.h"
#include "common/scene/scene.h"

enum { MAX_DRAFT_VERSIONS = 500 };

typedef struct {
    /* The editable copy. `header` has the title and the other keys that every scene has. */
    Scene header;
    CrossingSpec puzzle;
    Role roles[MAX_ROLES];
    Rule rules[MAX_RULES];

    Scene *versions[MAX_DRAFT_VERSIONS]; /* the oldest first */
    size_t version_count, current;
    uint64_t series; /* of the edit that made the current version, or 0 */
} Draft;

void draft_free(Draft *draft);

/* Returns the current version, which the draft retains, or NULL if there has been none. */
Scene *draft_scene(const Draft *draft);

/* Returns the current version, or a part of its cast if it has too many figures to play. The caller
 * releases it. Returns NULL if memory runs out. */
Scene *draft_playable_part(Draft *draft);

/* ---- The history ---- */

/* Makes the editable copy the current version, unless it is that already. Consecutive edits of one
 * `series` other than 0, such as the letters of a name, are undone together. On failure the copy is
 * put back as it was. */
bool draft_commit(Draft *draft, uint64_t series, Error *err);

/* Makes a scene the current version, as an edit that can be undone. It must be a crossing. */
bool draft_open(Draft *draft, Scene *scene, Error *err);
/* The same, but the puzzle gets the id that follows from its title. */
bool draft_open_as_own(Draft *draft, const Scene *scene, Error *err);

bool draft_can_undo(const Draft *draft);
bool draft_can_redo(const Draft *draft);
void draft_undo(Draft *draft);
void draft_redo(Draft *draft);

/* ---- Edits that touch several fields. Each changes only the editable copy. ---- */

/* Leaves one figure, a boat with two seats and no rules. */
void draft_start_afresh(Draft *draft, const char *title, const Role *first);

/* The id follows the title, unless a file has given it an id of its own. */
void draft_set_title(Draft *draft, const char *title);

/* The role is named after its label. Returns false if the cast is full. */
bool draft_add_role(Draft *draft, const Role *role);
/* Ignores a blank label. The plural follows the new one. */
void draft_rename_role(Draft *draft, uint32_t role, const char *label);

/* These two also remove each rule that is left with nothing to say, and return how many. */
uint32_t draft_remove_role(Draft *draft, uint32_t role);
/* Whatever began or ended on an island that goes takes its usual bank. */
uint32_t draft_set_island(Draft *draft, bool has_island);

/* What a rule needs before it can be part of a puzzle. */
typedef enum { LACKS_NOTHING, LACKS_VICTIM, LACKS_THREAT, LACKS_BOUND, LACKS_PLACE } RuleLack;

RuleLack draft_rule_lacks(const Draft *draft, const Rule *rule);

/* Replaces a rule, or adds one if `index` is the number of rules. The rule must lack nothing. The
 * fields that its form does not use are ignored, and a `when` of 0 means anyone. */
void draft_set_rule(Draft *draft, uint32_t index, const Rule *rule);
void draft_remove_rule(Draft *draft, uint32_t index);

/* Returns an id such as "my-wolf-and-goat" for a title. No shipped or generated puzzle has such an
 * id, and it is safe as part of a file's name. */
typedef struct {
    char text[MAX_ID + 1];
} DerivedId;

DerivedId id_for_title(const char *title);
