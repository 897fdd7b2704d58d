#include "client/window/screens/game/rules/story.h"

#include "client/window/ui/labels.h"
#include "common/text/scene_wording.h"

#include <string.h>

/* A generated puzzle's description begins with this, and then the rest of its id. */
static const char GENERATED[] = "Puzzle x1-";

static bool is_generated(const Scene *scene) {
    return strncmp(scene->description, GENERATED, strlen(GENERATED)) == 0;
}

/* "The Miller at Heron Ferry" and "The Miller and the Thief" both begin with their theme. */
static int theme_length(const char *title) {
    const char *end = strstr(title, " at ");
    if (!end) end = strstr(title, " and the ");
    return (int)(end ? (size_t)(end - title) : strlen(title));
}

Buffer scene_title(const Scene *scene) {
    const char *theme = FORMAT("%.*s", theme_length(scene->title), scene->title);
    Buffer title = {0};
    buffer_append_text(&title, is_generated(scene) && translate(theme) != theme
                                   ? translate(theme)
                                   : translate_scene_text(scene->title));
    return title;
}

Buffer scene_story(const Scene *scene) {
    Buffer story = {0};
    if (!is_generated(scene)) {
        buffer_append_text(&story, translate_scene_text(scene->description));
        return story;
    }
    const char *id = strchr(scene->description, ' ') + 1;
    size_t id_length = strcspn(id, ".");
    for (const char *rest = id + id_length; *(rest += strspn(rest, ". "));) {
        size_t length = strcspn(rest, ".");
        const char *sentence = FORMAT("%.*s", (int)length + 1, rest);
        add_sentence(&story, "%s", simpler_wording(translate(sentence)));
        rest += length;
    }
    add_sentence(&story, _("This puzzle's id is %s."), FORMAT("%.*s", (int)id_length, id));
    return story;
}
