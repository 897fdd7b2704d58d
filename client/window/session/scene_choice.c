#include "client/window/session/scene_choice.h"

#include "client/core/scene_aliases.h"
#include "common/catalog/scene_open.h"
#include "common/text/unicode.h"

/* Content is compared, since an edited file may keep a built-in scene's id and `daily` is no
 * scene's id. A scene that only the server has can be told by its id alone. */
bool scene_choice_is(const SceneChoice *choice, const Scene *scene) {
    ErrorList errors = {0};
    /* An id comes from a link or a server, and must not make this program read a file. */
    bool may_open = choice->is_file || !scene_is_path(choice->name);
    Scene *chosen = may_open ? scene_alias_open(choice->name, &errors) : NULL;
    bool is_same =
        chosen ? bytes_equal(buffer_bytes(&chosen->canonical), buffer_bytes(&scene->canonical))
               : !choice->is_file && text_matches(choice->name, scene->id);
    scene_release(chosen);
    buffer_free(&errors.lines);
    return is_same;
}
