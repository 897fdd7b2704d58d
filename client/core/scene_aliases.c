#include "client/core/scene_aliases.h"

#include "client/core/os/os_posix.h"
#include "common/catalog/catalog.h"
#include "common/catalog/scene_open.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/generator.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <time.h>

const char *scene_alias_resolve(const char *word, PuzzleId *id, Error *err) {
    Difficulty difficulty = word ? difficulty_named(word) : DIFFICULTY_COUNT;
    if (difficulty == DIFFICULTY_COUNT) return word ? word : "";
    Blueprint blueprint;
    if (!generate(os_random(), difficulty, &blueprint, err)) return NULL;
    *id = puzzle_id_of(&blueprint);
    return id->text;
}

Scene *scene_alias_open(const char *given, ErrorList *errors) {
    PuzzleId id;
    Error err;
    const char *name = scene_alias_resolve(given, &id, &err);
    if (name && text_matches(name, DAILY_ID)) {
        Date today = date_at((uint64_t)time(NULL));
        snprintf(id.text, sizeof id.text, DAILY_ID "-%04u-%02u-%02u", today / 10000,
                 today / 100 % 100, today % 100);
        name = id.text;
    }
    if (name) return scene_open(name, errors);
    error_list_add(errors, NULL, "%s", err.message);
    return NULL;
}
