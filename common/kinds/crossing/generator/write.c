#include "common/json/writer.h"
#include "common/kinds/crossing/generator/themes.h"
#include "common/math/hash.h"

enum { SHORT_TITLE = 15 }; /* leaves room for a few more words */

static const char *const places[] = {"Alder", "Heron",  "Willow", "Misty",   "Pike",    "Reed",
                                     "Stony", "Lark",   "Hazel",  "Minnow",  "Bramble", "Swan",
                                     "Eel",   "Cinder", "Moss",   "Thistle", "Rush"};

/* "The Miller and the Thief", or "The Miller at Heron Ferry". The description has the id, so that
 * whoever plays the puzzle can pass it on. */
static void add_words(const Blueprint *blueprint, const CrossingSpec *puzzle, const char *id,
                      cJSON *file) {
    Buffer title = {0}, story = {0};
    buffer_printf(&story, "Puzzle %s.", id);
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++) {
        if (!blueprint->groups[kind].layout) continue;
        const Theme *theme = &themes[kind][blueprint->groups[kind].theme];
        if (title.size == 0)
            buffer_append_text(&title, theme->title);
        else if (kind == CAST_OUTLAW && title.size <= SHORT_TITLE)
            buffer_printf(&title, " and %s", theme->title);
        buffer_printf(&story, " %s", theme->story);
    }
    const char *place = places[hash_bytes(bytes_of_text(id)) % COUNT_OF(places)];
    const char *way = puzzle->setting == SETTING_BRIDGE ? "Bridge" : "Ferry";
    if (title.size <= SHORT_TITLE)
        buffer_printf(&title, " at %s %s", place, puzzle->island ? "Island" : way);
    cJSON_AddStringToObject(file, "title", buffer_text(&title));
    cJSON_AddStringToObject(file, "description", buffer_text(&story));
    buffer_free(&title);
    buffer_free(&story);
}

void blueprint_write(const Blueprint *blueprint, const char *id, Buffer *file) {
    BuiltPuzzle built;
    blueprint_build(blueprint, true, &built);
    cJSON *tree = cJSON_CreateObject();
    cJSON_AddNumberToObject(tree, "format", 1);
    cJSON_AddStringToObject(tree, "kind", "crossing");
    cJSON_AddStringToObject(tree, "id", id);
    add_words(blueprint, &built.puzzle, id, tree);
    crossing_spec_write(&built.puzzle, tree);
    json_write_compact(file, tree);
    cJSON_Delete(tree);
}
