#include "client/window/session/scene_choice.h"

#include "client/core/scene_aliases.h"
#include "common/catalog/scene_open.h"
#include "common/text/unicode.h"

typedef enum { CONTENT_UNKNOWN, CONTENT_SAME, CONTENT_OTHER } ContentMatch;

static ContentMatch compare_content(const char *name, const Scene *scene) {
    ErrorList errors = {0};
    Scene *named = scene_open(name, &errors);
    buffer_free(&errors.lines);
    if (!named) return CONTENT_UNKNOWN;
    bool is_same = bytes_equal(buffer_bytes(&named->canonical), buffer_bytes(&scene->canonical));
    scene_release(named);
    return is_same ? CONTENT_SAME : CONTENT_OTHER;
}

/* Content is compared, since an edited file may keep a built-in scene's id and `daily` is no
 * scene's id. A scene that only the server has can be told by its id alone. */
bool scene_choice_is(const SceneChoice *choice, const Scene *scene, Date today) {
    PuzzleId dated;
    /* An id comes from a link or a server, and must not make this program read a file. */
    bool may_open = choice->is_file || !scene_is_path(choice->name);
    ContentMatch match =
        may_open ? compare_content(scene_alias_add_date(choice->name, today, &dated), scene)
                 : CONTENT_UNKNOWN;
    if (match != CONTENT_UNKNOWN) return match == CONTENT_SAME;
    return !choice->is_file && text_matches(choice->name, scene->id);
}

bool scene_opens_by_id(const Scene *scene) {
    return !scene_is_path(scene->id) && compare_content(scene->id, scene) == CONTENT_SAME;
}
