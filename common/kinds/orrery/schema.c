#include "common/kinds/orrery/schema.h"

#include "common/kinds/orrery/spec.h"
#include "common/scene/schema.h"

static cJSON *rings_schema(void) {
    cJSON *rings = schema_object();
    schema_optional(rings, "inner", "From the body's centre to where they begin",
                    schema_number(0.01, 500));
    schema_optional(rings, "outer", "From its centre to where they end", schema_number(0.02, 1000));
    schema_optional(rings, "colour", "Their colour", schema_colour());
    return rings;
}

static cJSON *body_schema(void) {
    static const char *const surfaces[] = {"craters", "continents", "desert", "clouds",
                                           "bands",   "star",       NULL};
    cJSON *body = schema_of_linked_item();
    schema_optional(body, "label", "What players call it", schema_text(MAX_ID));
    schema_optional(body, "offset", "Where it starts, from its parent", schema_vector(-1000, 1000));
    schema_optional(body, "axis",
                    "What it circles and spins about; derived from the offset if left out",
                    schema_vector(-1e6, 1e6));
    schema_optional(body, "orbit", "Degrees a second round its parent",
                    schema_default(0, schema_number(-1e6, 1e6)));
    schema_optional(body, "spin", "Degrees a second, beyond keeping one face to its parent",
                    schema_default(0, schema_number(-1e6, 1e6)));
    schema_optional(body, "radius", "Its size, in metres",
                    schema_default(0.5, schema_number(0.01, 100)));
    schema_optional(body, "surface", "What it looks like",
                    schema_default(SURFACE_CRATERS, schema_choice(surfaces)));
    schema_optional(body, "colour", "The main colour of its surface", schema_colour());
    schema_optional(body, "markings", "The second colour of its surface", schema_colour());
    schema_optional(body, "rings", "Rings round its equator", rings_schema());
    return body;
}

void orrery_schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_required(file, "bodies", "The stars, planets and moons",
                    schema_list(body_schema(), 1, MAX_ORRERY_BODIES));
    schema_optional(file, "parameters", "What the owner can tune",
                    schema_of_parameters(&orrery_parameters));
}
