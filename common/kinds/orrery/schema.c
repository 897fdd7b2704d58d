#include "common/kinds/orrery/schema.h"

#include "common/kinds/orrery/spec.h"
#include "common/scene/schema.h"

static cJSON *rings_schema(void) {
    cJSON *rings = schema_object();
    schema_allow(rings, "inner", "From the body's centre to where they begin",
                 schema_number(0.01, 500));
    schema_allow(rings, "outer", "From its centre to where they end", schema_number(0.02, 1000));
    schema_allow(rings, "colour", "Their colour", schema_colour());
    return rings;
}

static cJSON *orb_schema(void) {
    static const char *const surfaces[] = {"craters", "continents", "desert", "clouds",
                                           "bands",   "star",       NULL};
    cJSON *orb = schema_of_relative();
    schema_allow(orb, "label", "What players call it", schema_text(MAX_ID));
    schema_allow(orb, "offset", "Where it starts, from its parent", schema_vector(-1000, 1000));
    schema_allow(orb, "axis",
                 "What it circles and spins about; derived from the offset if left out",
                 schema_vector(-1e6, 1e6));
    schema_allow(orb, "orbit", "Degrees a second round its parent",
                 schema_usually(0, schema_number(-1e6, 1e6)));
    schema_allow(orb, "spin", "Degrees a second, beyond keeping one face to its parent",
                 schema_usually(0, schema_number(-1e6, 1e6)));
    schema_allow(orb, "radius", "Its size, in metres",
                 schema_usually(0.5, schema_number(0.01, 100)));
    schema_allow(orb, "surface", "What it looks like",
                 schema_usually(SURFACE_CRATERS, schema_choice(surfaces)));
    schema_allow(orb, "colour", "The main colour of its surface", schema_colour());
    schema_allow(orb, "markings", "The second colour of its surface", schema_colour());
    schema_allow(orb, "rings", "Rings round its equator", rings_schema());
    return orb;
}

void orrery_schema(cJSON *file, cJSON *definitions) {
    (void)definitions;
    schema_require(file, "bodies", "The stars, planets and moons",
                   schema_list(orb_schema(), 1, MAX_ORBS));
    schema_allow(file, "parameters", "What the owner can tune",
                 schema_of_parameters(&orrery_parameters));
}
