/* How a role of a crossing looks and what it is called, and those keys of its entry in a scene
 * file. None of this affects play. An Appearance is a plain value. */
#pragma once

#include "common/json/reader.h"

enum { MAX_LABEL = 64, MAX_BADGE = 8 };

typedef enum {
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_CONE,
    SHAPE_CYLINDER,
    SHAPE_BEAST, /* a head, and a body on four legs */
    SHAPE_BIRD,
    SHAPE_CABBAGE,
    SHAPE_SACK,
    SHAPE_WEDGE,
    SHAPE_COUNT,
} Shape;

typedef enum {
    FEATURE_HAT,
    FEATURE_HALO,
    FEATURE_COLLAR,
    FEATURE_CROSS,
    FEATURE_HORNS,
    FEATURE_TAIL,
    FEATURE_FANGS,
    FEATURE_SCOWL,
    FEATURE_STRAW_HAT,
    FEATURE_TOP_HAT,
    FEATURE_CAP,
    FEATURE_POLICE_CAP,
    FEATURE_HELMET,
    FEATURE_CROWN,
    FEATURE_HAIR,
    FEATURE_LONG_HAIR,
    FEATURE_PIGTAILS,
    FEATURE_BUN,
    FEATURE_BOW,
    FEATURE_BEARD,
    FEATURE_MOUSTACHE,
    FEATURE_GLASSES,
    FEATURE_MASK,
    FEATURE_STRIPES,
    FEATURE_TIE,
    FEATURE_NECKLACE,
    FEATURE_DUNGAREES,
    FEATURE_BELT,
    FEATURE_SCARF,
    FEATURE_CANE,
    FEATURE_POINTED_EARS,
    FEATURE_ROUND_EARS,
    FEATURE_LONG_EARS,
    FEATURE_FLOPPY_EARS,
    FEATURE_SNOUT,
    FEATURE_WHISKERS,
    FEATURE_WOOL,
    FEATURE_MANE,
    FEATURE_BUSHY_TAIL,
    FEATURE_THIN_TAIL,
    FEATURE_COMB,
    FEATURE_LEAVES,
    FEATURE_HOLES,
    FEATURE_COUNT,
} Feature;

typedef struct {
    Shape shape;
    uint32_t colour;       /* 0xRRGGBB */
    uint32_t size_percent; /* relative to the normal size */
    bool features[FEATURE_COUNT];
    char badge[MAX_BADGE + 1]; /* text worn by roles that belong together, or empty */
    char label[MAX_LABEL + 1]; /* a proper name if it begins with a capital */
    char plural[MAX_LABEL + 8];
} Appearance;

/* Each list ends with NULL. */
extern const char *const shape_names[];
extern const char *const feature_names[];

/* Like json_choice, but accepts a name from a newer server that this version cannot draw. */
uint32_t appearance_choice(const JsonValue *value, const char *const *names, uint32_t fallback);

/* The default shape and colour depend on the role's `position` in the cast. */
void appearance_read(Appearance *looks, const JsonValue *entry, const char *role,
                     uint32_t position);
void appearance_write(const Appearance *looks, cJSON *entry);
void appearance_add_schema(cJSON *role);
