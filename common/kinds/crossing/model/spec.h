/* A river crossing as its scene file describes it: the cast, the boat, the river and the rules. The
 * cast is a list of roles, and a role has one or more identical figures. crossing_spec_load
 * allocates a spec and crossing_spec_destroy frees it; it never changes in between. */
#pragma once

#include "common/json/reader.h"
#include "protocol/protocol.h"

enum { MAX_RULES = 128, MAX_ROLE_COUNT = 1000, MAX_LABEL = 64, MAX_BADGE = 8, MAX_OUTCOME = 200 };

typedef enum { LANDING_NEAR, LANDING_ISLAND, LANDING_FAR, LANDING_COUNT } Landing;

/* On a bridge, a torch takes the place of the boat. Only the picture and the text differ. */
typedef enum { SETTING_RIVER, SETTING_BRIDGE } CrossingSetting;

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

typedef struct {
    char name[MAX_LABEL + 1];
    uint32_t count, weight, pace; /* a trip costs the largest pace aboard */
    bool rows;                    /* it can row the boat, or carry the torch */
    Appearance looks;
} Role;

/* One bit for each role, by its index in the cast. */
typedef uint64_t RoleSet;

#define EVERY_ROLE (~(RoleSet)0)

typedef struct {
    RoleSet victims, threats, guards;
    bool by_numbers; /* broken when the threats outnumber the victims; it has no guards */
    bool in_boat;    /* it also applies in the boat, during a trip */
    char outcome[MAX_OUTCOME + 1]; /* the author's text for when it is broken, or empty */
} Rule;

typedef struct {
    Role *roles;
    uint32_t role_count;
    uint32_t figure_count; /* figures are numbered in cast order, role by role */
    Rule *rules;
    uint32_t rule_count;
    uint32_t seats, min_crew;
    uint32_t max_weight; /* 0 for no limit */
    bool island, direct; /* `direct` allows a trip from bank to bank */
    CrossingSetting setting;
} CrossingSpec;

/* Each list ends with NULL. */
extern const char *const crossing_keys[];
extern const char *const landing_names[];
extern const char *const shape_names[];
extern const char *const feature_names[];

/* These are entries of the SceneKind table, which scene/kind.h describes. */
void *crossing_spec_load(const JsonValue *file);
void crossing_spec_destroy(void *spec);
void crossing_spec_write(const void *spec, cJSON *file);
void crossing_schema(cJSON *file, cJSON *definitions);

/* Returns the role that a value names. If there is none, reports an error and returns
 * role_count. */
uint32_t crossing_read_role(const CrossingSpec *puzzle, const JsonValue *value);
uint32_t crossing_role_of(const CrossingSpec *puzzle, uint32_t figure);

/* Returns false if every pace is 1, in which case the cost is the number of crossings. */
bool crossing_has_paces(const CrossingSpec *puzzle);

static inline RoleSet role_bit(uint32_t role) {
    return (RoleSet)1 << role;
}

static inline bool role_in(RoleSet set, uint32_t role) {
    return set >> role & 1;
}
