#include "client/ctl/sim/settings.h"

#include "common/replay/script_commands.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

bool overrides_add(Overrides *overrides, const char *given, Error *err) {
    size_t name_size = strcspn(given, "=");
    if (name_size == 0 || name_size > MAX_ID || !given[name_size])
        return error_set(err, REASON_BAD_COMMAND, "--set takes NAME=VALUE, not '%s'.", given);
    char *name = overrides->items[overrides->count].name;
    text_copy(name, name_size + 1, given);

    /* JSON wants a digit before the point, and no plus sign; a command line need not. */
    const char *text = given + name_size + 1;
    char *end;
    double number = strtod(text, &end);
    bool is_plain = end > text && !*end && !strpbrk(text, "xXnN");
    cJSON *tree = is_plain ? cJSON_CreateNumber(number) : cJSON_CreateString(text);
    if (!tree) return error_out_of_memory(err);
    ErrorList errors = {.source = name};
    JsonValue value = json_root(tree, &errors);
    overrides->items[overrides->count++].value = json_tuned_value(&value);
    char fault[MAX_SENTENCE];
    error_list_first(&errors, fault, sizeof fault);
    cJSON_Delete(tree);
    buffer_free(&errors.lines);
    return errors.count == 0 || error_set(err, REASON_BAD_COMMAND, "--set %s.", fault);
}

static bool set_all(const Overrides *overrides, Tuning tuning, Error *err) {
    if (!tuning.table) return error_set(err, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    ParameterTable unbound = *tuning.table;
    unbound.validate = NULL;
    for (size_t i = 0; i < overrides->count; i++)
        if (!tuning_change((Tuning){&unbound, tuning.authored, tuning.current},
                           overrides->items[i].name, overrides->items[i].value, err))
            return false;
    return !tuning.table->validate || tuning.table->validate(tuning.current, err);
}

bool overrides_apply(const Overrides *overrides, Game *game, Error *err) {
    if (overrides->count == 0) return true;
    Game model;
    if (!game_init(&model, game->scene, game->practice)) return error_out_of_memory(err);
    bool is_set = set_all(overrides, scene_tuning(model.scene, model.state), err);
    if (is_set) game_copy_tuning(game, &model);
    game_free(&model);
    return is_set;
}
