/* Builds the nouns and lists that a crossing's sentences are made of. Each is appended to the
 * caller's buffer, or returned as a Phrase, which is a plain value. */
#pragma once

#include "common/kinds/crossing/model/rules.h"

typedef void RoleNamer(const Role *role, Buffer *out);

typedef struct {
    char text[MAX_ROLES * (MAX_LABEL + 24)];
} Phrase;

typedef enum { JOINED_BY_AND, JOINED_BY_OR } Conjunction;

/* Copies the text, and frees the buffer. */
Phrase phrase_from(Buffer *words);

/* Returns the role's label, such as "priest", in the user's language. */
Phrase role_label(const Role *role);

/* Returns true for labels that take no article, such as "Anna" and "walker 3". */
bool role_has_proper_name(const Role *role);
bool crossing_is_bridge(const CrossingSpec *puzzle);

uint32_t roles_in(const CrossingSpec *puzzle, RoleSet set);
RoleSet roles_present(const CrossingSpec *puzzle, const Group *group);
RoleSet roles_that_row(const CrossingSpec *puzzle);
RoleSet roles_starting_at(const CrossingSpec *puzzle, Landing landing);
/* `goal` is a Landing, or ANY_LANDING. */
RoleSet roles_ending_at(const CrossingSpec *puzzle, uint32_t goal);

/* Appends "a priest", "the goat" or "Anna". */
void phrase_one(const Role *role, Buffer *out);
/* Appends "priests", "the goat" or "Anna". */
void phrase_all(const Role *role, Buffer *out);
/* Appends "the priests", "the goat" or "Anna". */
void phrase_the(const Role *role, Buffer *out);
Phrase phrase_roles(const CrossingSpec *puzzle, RoleSet set, RoleNamer *name,
                    Conjunction conjunction);
/* These return "a priest or the goat", and "priests and the goat". */
Phrase phrase_any_of(const CrossingSpec *puzzle, RoleSet set);
Phrase phrase_all_of(const CrossingSpec *puzzle, RoleSet set);
/* Returns text such as "2 priests and the goat", counting only the roles in the set. */
Phrase phrase_group(const CrossingSpec *puzzle, const Group *group, RoleSet set);
/* Returns text such as "on the far bank or in the boat". */
Phrase phrase_places(const CrossingSpec *puzzle, PlaceSet places, Conjunction conjunction);
/* Returns the totals that break a sum, such as "more than 5 or exactly 2". */
Phrase phrase_bounds(const Sum *sum);
/* Appends the separator that goes before item `index` of `count` in "a, b and c". */
void phrase_separator(uint32_t index, uint32_t count, const char *last, Buffer *out);
void phrase_capitalise(Buffer *out, size_t start);
