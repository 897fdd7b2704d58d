/* The nouns and lists that a crossing's sentences are made of. Each function appends to the
 * caller's buffer. */
#pragma once

#include "common/crossing/rules.h"

#define EVERY_ROLE (~(RoleSet)0)

typedef void Naming(const Role *role, Buffer *out);

/* "Anna" and "walker 3" take no article. */
bool role_has_a_name(const Role *role);
uint32_t roles_in(const Puzzle *puzzle, RoleSet set);

/* "a priest", "the goat" or "Anna" */
void phrase_one(const Role *role, Buffer *out);
/* "priests", "the goat" or "Anna" */
void phrase_all(const Role *role, Buffer *out);
/* `last` is " and " or " or ". */
void phrase_roles(const Puzzle *puzzle, RoleSet set, Naming *name, const char *last, Buffer *out);
/* "2 priests and the goat", counting only the roles in the set. */
void phrase_group(const Puzzle *puzzle, const Group *group, RoleSet set, Buffer *out);
/* What goes before item `index` of `count` in "a, b and c". */
void phrase_separator(uint32_t index, uint32_t count, const char *last, Buffer *out);
void phrase_capitalise(Buffer *out, size_t start);
