#include "common/kinds/arena/schema.h"

#include "common/kinds/arena/spec.h"
#include "common/level/schema.h"
#include "common/math/units.h"
#include "common/scene/schema.h"

/* Its other keys depend on its controller. */
static cJSON *player_schema(void) {
    static const char help[] = "How steering moves it";
    const char *names[CONTROLLER_COUNT + 1] = {0};
    for (size_t i = 0; i < CONTROLLER_COUNT; i++) names[i] = controller_parameters[i].name;
    cJSON *player = schema_open_object();
    schema_required(player, "controller", help, schema_choice(names));
    for (size_t i = 0; i < CONTROLLER_COUNT; i++) {
        cJSON *controller = schema_of_parameters(&controller_parameters[i]);
        schema_required(controller, "controller", help,
                        schema_choice((const char *[]){names[i], NULL}));
        schema_add_case(player, "controller", names[i], controller);
    }
    return player;
}

void arena_schema(cJSON *file, cJSON *definitions) {
    schema_required(file, "player", "What each player steers", player_schema());
    cJSON *bounds = schema_optional(file, "bounds", "Limits on a player's centre", schema_object());
    schema_required(bounds, "min", "The least x and z",
                    schema_vector_xz(-WORLD_LIMIT, WORLD_LIMIT));
    schema_required(bounds, "max", "The greatest x and z",
                    schema_vector_xz(-WORLD_LIMIT, WORLD_LIMIT));
    schema_optional(file, "spawns", "Where players start, by their lowest points",
                    schema_list(schema_vector(-WORLD_LIMIT, WORLD_LIMIT), 1, MAX_MOVERS));
    schema_optional(file, "needs_players", "How many it takes to win, for people to be told",
                    schema_default(1, schema_integer(1, MAX_MOVERS)));
    level_schema(file, definitions, ARENA_PIECES);
}
