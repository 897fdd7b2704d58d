#include "common/kinds/orrery/spec.h"

#include "common/base/utf8.h"
#include "common/json/values.h"
#include "common/scene/schema.h"
#include "common/text/i18n.h"

#include <stdlib.h>

#define MAX_OFFSET 1000.0
#define MAX_AXIS 1e6
#define MAX_RATE 1e6
#define MIN_RADIUS 0.01
#define MAX_RADIUS 100.0

const char *const orrery_keys[] = {"bodies", "parameters", NULL};

static const Parameter rows[] = {
    {PARAMETER(OrreryParameters, time_scale), 1, -10, 10, "×",
     "How fast time runs. At 0 it stands still, and below 0 it runs backwards.", false},
};

const ParameterTable orrery_parameters = {"orrery", rows, COUNT_OF(rows), NULL};

static const char *const surface_names[] = {"craters", "continents", "desert", "clouds",
                                            "bands",   "star",       NULL};

static const struct {
    uint32_t colour, markings;
} default_colours[] = {
    [SURFACE_CRATERS] = {0xB9B6AE, 0x6E6C69}, [SURFACE_CONTINENTS] = {0x1F5FA8, 0x4E8F45},
    [SURFACE_DESERT] = {0xC9703F, 0x6F3F2C},  [SURFACE_CLOUDS] = {0xEEDCAE, 0xC79A58},
    [SURFACE_BANDS] = {0xE8D7B9, 0xB0714A},   [SURFACE_STAR] = {0xFFE9A6, 0xFF9A2E},
};

static void read_rates(Orbit *orbit, const JsonValue *entry) {
    JsonValue value = json_field(entry, "orbit");
    orbit->rate = json_number(&value, -MAX_RATE, MAX_RATE, 0);
    value = json_field(entry, "spin");
    orbit->spin = json_number(&value, -MAX_RATE, MAX_RATE, 0);
    if (fabs(orbit->rate + orbit->spin) >= ALIASING_RATE)
        error_list_add(
            entry->errors, entry->path,
            "found orbit + spin of %g degrees a second, expected under %g either way: half "
            "a turn a tick, or more, looks like a slower turn backwards",
            orbit->rate + orbit->spin, ALIASING_RATE);
}

static void read_orbit(OrreryBody *body, const JsonValue *entry, bool has_parent) {
    size_t errors_before = entry->errors->count;
    JsonValue offset = json_field(entry, "offset"), axis = json_field(entry, "axis");
    body->offset = json_vector(&offset, -MAX_OFFSET, MAX_OFFSET, VEC_ZERO);
    Orbit *orbit = &body->orbit;
    orbit->axis = json_vector(&axis, -MAX_AXIS, MAX_AXIS, orbit_default_axis(body->offset));
    orbit->arm = orbit_arm(body->offset, orbit->axis);
    if (entry->errors->count > errors_before) return;

    bool is_fixed = !has_parent && vec_is_zero(body->offset) && orbit->rate == 0;
    if (vec_is_zero(vec_normalize(orbit->axis)))
        error_list_add(entry->errors, axis.path,
                       "found an axis of no length, expected a direction such as [0, 1, 0]");
    else if (!is_fixed && vec_is_zero(vec_normalize(body->offset)))
        error_list_add(
            entry->errors, offset.path,
            "found no distance from what it circles, expected an offset such as [5, 0, 0]");
    else if (!is_fixed && vec_is_zero(orbit->arm))
        error_list_add(
            entry->errors, offset.path,
            "found an offset along the axis, which leaves no circle; expected one across it");
}

static void read_rings(OrreryBody *body, const JsonValue *rings) {
    static const char *const keys[] = {"inner", "outer", "colour", NULL};
    if (!json_present(rings) || !json_object(rings, keys)) return;
    double widest = 10 * MAX_RADIUS;
    JsonValue value = json_field(rings, "inner");
    body->rings.inner = json_number(&value, body->radius, widest / 2, body->radius * 1.25);
    value = json_field(rings, "outer");
    body->rings.outer =
        json_number(&value, body->rings.inner + MIN_RADIUS, widest, body->rings.inner * 2);
    value = json_field(rings, "colour");
    body->rings.colour = json_colour(&value, body->colour);
}

static void read_appearance(OrreryBody *body, const JsonValue *entry, const char *name) {
    JsonValue value = json_field(entry, "label");
    json_text(&value, body->label, sizeof body->label);
    if (!body->label[0]) {
        text_copy(body->label, sizeof body->label, name);
        if (name[0] >= 'a' && name[0] <= 'z') body->label[0] -= 'a' - 'A';
    }
    value = json_field(entry, "radius");
    body->radius = json_number(&value, MIN_RADIUS, MAX_RADIUS, 0.5);
    value = json_field(entry, "surface");
    body->surface = (Surface)json_choice(&value, surface_names, SURFACE_CRATERS);
    value = json_field(entry, "colour");
    body->colour = json_colour(&value, default_colours[body->surface].colour);
    value = json_field(entry, "markings");
    body->markings = json_colour(&value, default_colours[body->surface].markings);
    value = json_field(entry, "rings");
    read_rings(body, &value);
}

void *orrery_spec_load(const JsonValue *file) {
    static const char *const keys[] = {"name",   "parent",   "label", "offset", "axis",
                                       "orbit",  "spin",     "rings", "radius", "surface",
                                       "colour", "markings", NULL};
    OrrerySpec *spec = calloc(1, sizeof *spec);
    if (!spec) return NULL;
    JsonValue list = json_field(file, "bodies");
    parent_links_read(&spec->links, &list, MAX_ORRERY_BODIES);
    for (JsonValue entry = {0}; spec->links.count > 0 && json_next(&list, &entry);) {
        if (!json_object(&entry, keys)) continue;
        OrreryBody *body = &spec->bodies[entry.index];
        read_rates(&body->orbit, &entry);
        read_orbit(body, &entry, spec->links.parents[entry.index] != NO_PARENT);
        read_appearance(body, &entry, spec->links.names[entry.index]);
    }
    JsonValue parameters = json_field(file, "parameters");
    parameters_read(&orrery_parameters, &spec->parameters, &parameters, NULL);
    return spec;
}

static void write_body(const OrreryBody *body, cJSON *entry) {
    cJSON_AddStringToObject(entry, "label", body->label);
    json_add_vector(entry, "offset", body->offset);
    json_add_vector(entry, "axis", body->orbit.axis);
    json_add_real(entry, "orbit", body->orbit.rate);
    json_add_real(entry, "spin", body->orbit.spin);
    json_add_real(entry, "radius", body->radius);
    cJSON_AddStringToObject(entry, "surface", surface_names[body->surface]);
    json_add_colour(entry, "colour", body->colour);
    json_add_colour(entry, "markings", body->markings);
    if (body->rings.outer == 0) {
        cJSON_AddNullToObject(entry, "rings");
        return;
    }
    cJSON *rings = cJSON_AddObjectToObject(entry, "rings");
    json_add_real(rings, "inner", body->rings.inner);
    json_add_real(rings, "outer", body->rings.outer);
    json_add_colour(rings, "colour", body->rings.colour);
}

void orrery_spec_write(const void *untyped_spec, cJSON *file) {
    const OrrerySpec *spec = untyped_spec;
    parameters_write(&orrery_parameters, &spec->parameters,
                     cJSON_AddObjectToObject(file, "parameters"));
    cJSON *list = cJSON_AddArrayToObject(file, "bodies");
    for (uint32_t body = 0; body < spec->links.count; body++)
        write_body(&spec->bodies[body], parent_links_write(&spec->links, body, list));
}

const char *orrery_centre_label(const OrrerySpec *spec, uint32_t body) {
    uint32_t parent = spec->links.parents[body];
    return parent == NO_PARENT ? _("the centre") : translate_scene_text(spec->bodies[parent].label);
}

Vec3 orrery_position(const OrrerySpec *spec, uint32_t body, double ticks) {
    if (body == NO_PARENT) return VEC_ZERO;
    return vec_add(orrery_position(spec, spec->links.parents[body], ticks),
                   orbit_offset(&spec->bodies[body].orbit, ticks));
}

Vec3 orrery_velocity(const OrrerySpec *spec, uint32_t body, double ticks) {
    if (body == NO_PARENT) return VEC_ZERO;
    return vec_add(orrery_velocity(spec, spec->links.parents[body], ticks),
                   orbit_velocity(&spec->bodies[body].orbit, ticks));
}

static cJSON *rings_schema(void) {
    cJSON *rings = schema_object();
    schema_optional(rings, "inner", "From the body's centre to where they begin",
                    schema_number(0.01, 500));
    schema_optional(rings, "outer", "From its centre to where they end", schema_number(0.02, 1000));
    schema_optional(rings, "colour", "Their colour", schema_colour());
    return rings;
}

static cJSON *body_schema(void) {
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
                    schema_default(SURFACE_CRATERS, schema_choice(surface_names)));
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
