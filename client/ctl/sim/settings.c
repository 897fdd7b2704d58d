#include "client/ctl/sim/settings.h"

#include "common/replay/script_commands.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

bool settings_add(Settings *settings, const char *given, Refusal *why) {
    size_t name_size = strcspn(given, "=");
    if (name_size == 0 || name_size > MAX_ID || !given[name_size])
        return refuse(why, REASON_BAD_COMMAND, "--set takes NAME=VALUE, not '%s'.", given);
    char *name = settings->items[settings->count].name;
    text_copy(name, name_size + 1, given);

    /* JSON wants a digit before the point, and no plus sign; a command line need not. */
    const char *text = given + name_size + 1;
    char *end;
    double number = strtod(text, &end);
    bool is_plain = end > text && !*end && !strpbrk(text, "xXnN");
    cJSON *tree = is_plain ? cJSON_CreateNumber(number) : cJSON_CreateString(text);
    if (!tree) return refuse_for_memory(why);
    Faults faults = {.source = name};
    JsonValue value = json_root(tree, &faults);
    settings->items[settings->count++].value = json_tuned_value(&value);
    char fault[MAX_SENTENCE];
    faults_first(&faults, fault, sizeof fault);
    cJSON_Delete(tree);
    buffer_free(&faults.lines);
    return faults.count == 0 || refuse(why, REASON_BAD_COMMAND, "--set %s.", fault);
}

static bool set_all(const Settings *settings, Tuning tuning, Refusal *why) {
    if (!tuning.table) return refuse(why, REASON_BAD_COMMAND, "This scene has nothing to tune.");
    ParameterTable unbound = *tuning.table;
    unbound.agree = NULL;
    for (size_t i = 0; i < settings->count; i++)
        if (!tuning_change((Tuning){&unbound, tuning.authored, tuning.current},
                           settings->items[i].name, settings->items[i].value, why))
            return false;
    return !tuning.table->agree || tuning.table->agree(tuning.current, why);
}

bool settings_apply(const Settings *settings, Game *game, Refusal *why) {
    if (settings->count == 0) return true;
    Game model;
    if (!game_start(&model, game->scene, game->practice)) return refuse_for_memory(why);
    bool is_set = set_all(settings, scene_tuning(model.scene, model.state), why);
    if (is_set) game_copy_tuning(game, &model);
    game_free(&model);
    return is_set;
}
