/* A river crossing as its scene file describes it: the cast, the boat, the river and the rules. The
 * cast is a list of roles, and a role has one or more identical figures. spec_file.h
 * allocates and frees a spec, which never changes in between. */
#pragma once

#include "common/kinds/crossing/model/appearance.h"
#include "protocol/protocol.h"

enum { MAX_RULES = 128, MAX_ROLE_COUNT = 1000, MAX_OUTCOME = 200, MAX_SAYING = 200 };

/* These limits keep a whole cast's weight, and any likely game's cost, within 32 bits. */
enum { MAX_WEIGHT = 10000, MAX_PACE = 10000, MAX_LOAD = 10000000, MAX_BOAT_SEATS = 1000 };
enum { MAX_COST_LIMIT = 1000000000, MAX_SUM_NUMBER = 1000000000 };

typedef enum { LANDING_NEAR, LANDING_ISLAND, LANDING_FAR, LANDING_COUNT } Landing;

/* A place is a Landing, or ABOARD. */
enum { ABOARD = LANDING_COUNT, PLACE_COUNT };

/* One bit for each place. */
typedef uint32_t PlaceSet;

enum { EVERY_LANDING = (1 << LANDING_COUNT) - 1, EVERY_PLACE = (1 << PLACE_COUNT) - 1 };

/* A goal is a Landing, or this. */
enum { ANY_LANDING = LANDING_COUNT };

/* When the rules are applied to a landing. */
typedef enum {
    JUDGE_BOTH,      /* at the start, as the boat leaves it, and as the boat arrives */
    JUDGE_DEPARTURE, /* only as the boat leaves it, on those who stay */
} Judge;

/* On a bridge, a torch takes the place of the boat. Only the picture and the text differ. */
typedef enum { SETTING_RIVER, SETTING_BRIDGE } CrossingSetting;

typedef struct {
    char name[MAX_LABEL + 1];
    uint32_t count, weight, pace; /* a trip costs the largest pace aboard */
    bool rows;                    /* it can row the boat, or carry the torch */
    Landing start;
    uint32_t goal; /* a Landing, or ANY_LANDING */
    Appearance looks;
} Role;

/* One bit for each role, by its index in the cast. */
typedef uint64_t RoleSet;

#define EVERY_ROLE (~(RoleSet)0)

typedef enum {
    RULE_THREAT,      /* broken by a victim and a threat, with no guard */
    RULE_OUTNUMBERED, /* broken by a victim and more threats than victims; it has no guards */
    RULE_SUM,         /* broken by a total that passes a bound, with no guard */
} RuleForm;

typedef enum { BOUND_AT_MOST, BOUND_AT_LEAST, BOUND_NOT, BOUND_COUNT } BoundKind;

typedef struct {
    int32_t amounts[MAX_ROLES]; /* what each figure of a role adds to the total */
    RoleSet roles;              /* those whose amount is not 0 */
    RoleSet when;               /* it applies only where one of these is; EVERY_ROLE by default */
    bool has_bound[BOUND_COUNT];
    int32_t bounds[BOUND_COUNT];
} Sum;

typedef struct {
    RuleForm form;
    RoleSet victims, threats; /* both are empty for a sum */
    RoleSet guards;           /* the roles of "unless" */
    Sum sum;                  /* all zeroes for the other forms */
    PlaceSet places; /* where it holds; with no island, it has the island if it has both banks */
    char says[MAX_SAYING + 1];     /* the author's statement of the rule, or empty */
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
    Landing boat_start;
    uint32_t boat_goal; /* a Landing, or ANY_LANDING */
    uint32_t max_cost;  /* 0 for no limit */
    Judge judge;
    bool judge_passing; /* a trip from bank to bank is judged at the island too */
    CrossingSetting setting;
} CrossingSpec;

/* Each list ends with NULL. */
extern const char *const landing_names[];
extern const char *const goal_names[];
extern const char *const judge_names[];

/* Returns the role that a value names. If there is none, reports an error and returns
 * role_count. */
uint32_t crossing_read_role(const CrossingSpec *puzzle, const JsonValue *value);
uint32_t crossing_role_of(const CrossingSpec *puzzle, uint32_t figure);

/* Whether everyone and the boat start at the near bank, and everyone's goal is the far bank. */
bool crossing_has_usual_goal(const CrossingSpec *puzzle);

/* Counts the figures that do not start at their goal. */
uint32_t crossing_count_travellers(const CrossingSpec *puzzle);

/* Counts the ways to share a role's figures among the landings. */
uint32_t role_placements(const CrossingSpec *puzzle, const Role *role);

/* Returns false if every pace is 1, in which case the cost is the number of crossings. */
bool crossing_has_paces(const CrossingSpec *puzzle);

static inline RoleSet role_bit(uint32_t role) {
    return (RoleSet)1 << role;
}

static inline bool role_in(RoleSet set, uint32_t role) {
    return set >> role & 1;
}

static inline bool place_in(PlaceSet set, uint32_t place) {
    return set >> place & 1;
}

static inline bool is_at_goal(uint32_t landing, uint32_t goal) {
    return goal == ANY_LANDING || landing == goal;
}

static inline bool role_must_travel(const Role *role) {
    return !is_at_goal(role->start, role->goal);
}
