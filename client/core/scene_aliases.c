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

const char *scene_alias_add_date(const char *word, Date today, PuzzleId *id) {
    if (!text_matches(word, DAILY_ID)) return word;
    snprintf(id->text, sizeof id->text, DAILY_ID "-%04u-%02u-%02u", today / 10000,
             today / 100 % 100, today % 100);
    return id->text;
}

Scene *scene_alias_open(const char *given, ErrorList *errors) {
    PuzzleId id;
    Error err;
    const char *name = scene_alias_resolve(given, &id, &err);
    if (name)
        return scene_open(scene_alias_add_date(name, date_at((uint64_t)time(NULL)), &id), errors);
    error_list_add(errors, NULL, "%s", err.message);
    return NULL;
}
