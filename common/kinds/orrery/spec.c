#include "common/kinds/orrery/spec.h"

#include "common/json/values.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdlib.h>

#define FURTHEST_OFFSET 1000.0
#define LONGEST_AXIS 1e6
#define FASTEST_RATE 1e6
#define SMALLEST_RADIUS 0.01
#define LARGEST_RADIUS 100.0

const char *const system_keys[] = {"bodies", "parameters", NULL};

static const Parameter rows[] = {
    {PARAMETER(OrreryParameters, time_scale), 1, -10, 10, "×",
     "How fast time runs. At 0 it stands still, and below 0 it runs backwards.", false},
};

const ParameterTable orrery_parameters = {"orrery", rows, COUNT_OF(rows), NULL};

static const char *const surface_names[] = {"craters", "continents", "desert", "clouds",
                                            "bands",   "star",       NULL};

static const struct {
    uint32_t colour, markings;
} usual_colours[] = {
    [SURFACE_CRATERS] = {0xB9B6AE, 0x6E6C69}, [SURFACE_CONTINENTS] = {0x1F5FA8, 0x4E8F45},
    [SURFACE_DESERT] = {0xC9703F, 0x6F3F2C},  [SURFACE_CLOUDS] = {0xEEDCAE, 0xC79A58},
    [SURFACE_BANDS] = {0xE8D7B9, 0xB0714A},   [SURFACE_STAR] = {0xFFE9A6, 0xFF9A2E},
};

static void read_rates(Orbit *orbit, const JsonValue *entry) {
    JsonValue value = json_field(entry, "orbit");
    orbit->rate = json_number(&value, -FASTEST_RATE, FASTEST_RATE, 0);
    value = json_field(entry, "spin");
    orbit->spin = json_number(&value, -FASTEST_RATE, FASTEST_RATE, 0);
    if (fabs(orbit->rate + orbit->spin) >= ALIASING_RATE)
        faults_add(entry->faults, entry->path,
                   "found orbit + spin of %g degrees a second, expected under %g either way: half "
                   "a turn a tick, or more, looks like a slower turn backwards",
                   orbit->rate + orbit->spin, ALIASING_RATE);
}

static void read_circle(Orb *orb, const JsonValue *entry, bool has_parent) {
    size_t faults_before = entry->faults->count;
    JsonValue offset = json_field(entry, "offset"), axis = json_field(entry, "axis");
    orb->offset = json_vector(&offset, -FURTHEST_OFFSET, FURTHEST_OFFSET, VEC_ZERO);
    Orbit *orbit = &orb->orbit;
    orbit->axis = json_vector(&axis, -LONGEST_AXIS, LONGEST_AXIS, orbit_derived_axis(orb->offset));
    orbit->arm = orbit_arm(orb->offset, orbit->axis);
    if (entry->faults->count > faults_before) return;

    bool is_fixed = !has_parent && vec_is_zero(orb->offset) && orbit->rate == 0;
    if (vec_is_zero(vec_unit(orbit->axis)))
        faults_add(entry->faults, axis.path,
                   "found an axis of no length, expected a direction such as [0, 1, 0]");
    else if (!is_fixed && vec_is_zero(vec_unit(orb->offset)))
        faults_add(entry->faults, offset.path,
                   "found no distance from what it circles, expected an offset such as [5, 0, 0]");
    else if (!is_fixed && vec_is_zero(orbit->arm))
        faults_add(
            entry->faults, offset.path,
            "found an offset along the axis, which leaves no circle; expected one across it");
}

static void read_rings(Orb *orb, const JsonValue *rings) {
    static const char *const keys[] = {"inner", "outer", "colour", NULL};
    if (!json_present(rings) || !json_object(rings, keys)) return;
    double widest = 10 * LARGEST_RADIUS;
    JsonValue value = json_field(rings, "inner");
    orb->rings.inner = json_number(&value, orb->radius, widest / 2, orb->radius * 1.25);
    value = json_field(rings, "outer");
    orb->rings.outer =
        json_number(&value, orb->rings.inner + SMALLEST_RADIUS, widest, orb->rings.inner * 2);
    value = json_field(rings, "colour");
    orb->rings.colour = json_colour(&value, orb->colour);
}

static void read_looks(Orb *orb, const JsonValue *entry, const char *name) {
    JsonValue value = json_field(entry, "label");
    json_text(&value, orb->label, sizeof orb->label);
    if (!orb->label[0]) {
        text_copy(orb->label, sizeof orb->label, name);
        if (name[0] >= 'a' && name[0] <= 'z') orb->label[0] -= 'a' - 'A';
    }
    value = json_field(entry, "radius");
    orb->radius = json_number(&value, SMALLEST_RADIUS, LARGEST_RADIUS, 0.5);
    value = json_field(entry, "surface");
    orb->surface = (Surface)json_choice(&value, surface_names, SURFACE_CRATERS);
    value = json_field(entry, "colour");
    orb->colour = json_colour(&value, usual_colours[orb->surface].colour);
    value = json_field(entry, "markings");
    orb->markings = json_colour(&value, usual_colours[orb->surface].markings);
    value = json_field(entry, "rings");
    read_rings(orb, &value);
}

System *system_load(const JsonValue *file) {
    static const char *const keys[] = {"name",   "parent",   "label", "offset", "axis",
                                       "orbit",  "spin",     "rings", "radius", "surface",
                                       "colour", "markings", NULL};
    System *system = calloc(1, sizeof *system);
    if (!system) return NULL;
    JsonValue list = json_field(file, "bodies");
    family_read(&system->family, &list, MAX_ORBS);
    for (JsonValue entry = {0}; system->family.count > 0 && json_next(&list, &entry);) {
        if (!json_object(&entry, keys)) continue;
        Orb *orb = &system->orbs[entry.index];
        read_rates(&orb->orbit, &entry);
        read_circle(orb, &entry, system->family.parents[entry.index] != NO_PARENT);
        read_looks(orb, &entry, system->family.names[entry.index]);
    }
    JsonValue parameters = json_field(file, "parameters");
    parameters_read(&orrery_parameters, &system->parameters, &parameters, NULL);
    return system;
}

static void write_orb(const Orb *orb, cJSON *entry) {
    cJSON_AddStringToObject(entry, "label", orb->label);
    json_add_vector(entry, "offset", orb->offset);
    json_add_vector(entry, "axis", orb->orbit.axis);
    json_add_real(entry, "orbit", orb->orbit.rate);
    json_add_real(entry, "spin", orb->orbit.spin);
    json_add_real(entry, "radius", orb->radius);
    cJSON_AddStringToObject(entry, "surface", surface_names[orb->surface]);
    json_add_colour(entry, "colour", orb->colour);
    json_add_colour(entry, "markings", orb->markings);
    if (orb->rings.outer == 0) {
        cJSON_AddNullToObject(entry, "rings");
        return;
    }
    cJSON *rings = cJSON_AddObjectToObject(entry, "rings");
    json_add_real(rings, "inner", orb->rings.inner);
    json_add_real(rings, "outer", orb->rings.outer);
    json_add_colour(rings, "colour", orb->rings.colour);
}

void system_write(const System *system, cJSON *file) {
    parameters_write(&orrery_parameters, &system->parameters,
                     cJSON_AddObjectToObject(file, "parameters"));
    cJSON *list = cJSON_AddArrayToObject(file, "bodies");
    for (uint32_t orb = 0; orb < system->family.count; orb++)
        write_orb(&system->orbs[orb], family_write(&system->family, orb, list));
}

const char *system_centre_label(const System *system, uint32_t orb) {
    uint32_t parent = system->family.parents[orb];
    return parent == NO_PARENT ? _("the centre") : scene_words(system->orbs[parent].label);
}

Vec3 system_position(const System *system, uint32_t orb, double ticks) {
    if (orb == NO_PARENT) return VEC_ZERO;
    return vec_add(system_position(system, system->family.parents[orb], ticks),
                   orbit_offset(&system->orbs[orb].orbit, ticks));
}

Vec3 system_velocity(const System *system, uint32_t orb, double ticks) {
    if (orb == NO_PARENT) return VEC_ZERO;
    return vec_add(system_velocity(system, system->family.parents[orb], ticks),
                   orbit_velocity(&system->orbs[orb].orbit, ticks));
}
