#include "common/kinds/crossing/sentences/step.h"

#include "common/kinds/crossing/commands.h"
#include "common/kinds/crossing/solver/position.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"

/* ---- Who goes ---- */

static RoleSet rowing_roles(const CrossingSpec *puzzle) {
    RoleSet roles = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].rows) roles |= role_bit(role);
    return roles;
}

/* Returns the figures that a step of this type could move. */
static Group candidates_for(const CrossingSpec *puzzle, const Situation *situation, StepType type) {
    Group group = type == STEP_LAND ? situation->aboard : situation->present;
    for (uint32_t role = 0; type == STEP_BOARD && role < puzzle->role_count; role++)
        group.of[role] -= situation->aboard.of[role];
    return group;
}

static bool count_named(const CrossingSpec *puzzle, const Situation *situation,
                        const Sentence *sentence, Group *figures, Error *err) {
    Group candidates = candidates_for(puzzle, situation, sentence->type);
    *figures = sentence->counted;
    if (sentence->says_both && group_size(puzzle, &candidates) != 2)
        return error_set(err, REASON_BAD_COMMAND, "Say which two \"both\" means: %s.",
                         list_role_names(puzzle, roles_present(puzzle, &candidates)).text);
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        uint32_t available = candidates.of[role];
        if (role_in(sentence->uncounted, role) && available > 1)
            return error_set(err, REASON_BAD_COMMAND, "Say how many %s: %s %u.",
                             puzzle->roles[role].looks.plural, available == 2 ? "1 or" : "1 to",
                             available);
        /* If there are none, asking for one has the rules say so. */
        if (role_in(sentence->uncounted | sentence->all_of, role))
            figures->of[role] += available > 0 ? available : 1;
        else if (sentence->says_everyone || sentence->says_both)
            figures->of[role] = available;
    }
    return true;
}

/* Adds the only figure at the boat who can row. If there is none, the rules will say so. */
static bool add_rower(const CrossingSpec *puzzle, const Situation *situation, Group *figures,
                      Error *err) {
    RoleSet rowers = rowing_roles(puzzle) & roles_present(puzzle, &situation->present);
    if (group_count(puzzle, &situation->present, rowers) > 1)
        return error_set(err, REASON_BAD_COMMAND, "Say who %s: %s.",
                         group_size(puzzle, figures) > 0 ? "takes them" : "goes",
                         list_role_names(puzzle, rowers).text);
    if (rowers) figures->of[__builtin_ctzll(rowers)]++;
    return true;
}

static bool choose_named(const CrossingSpec *puzzle, const Situation *situation,
                         const Sentence *sentence, Step *step, Error *err) {
    if (!count_named(puzzle, situation, sentence, &step->figures, err)) return false;
    if (step->type != STEP_CROSS) return true;
    if (group_count(puzzle, &step->figures, rowing_roles(puzzle)) > 0)
        return !sentence->says_he_or_she ||
               error_set(err, REASON_BAD_COMMAND, "Say who \"he\" or \"she\" is: %s.",
                         list_role_names(puzzle, roles_present(puzzle, &situation->present)).text);
    bool needs_rower = sentence->implies_rower || sentence->says_he_or_she;
    RoleSet rowers = rowing_roles(puzzle) & roles_present(puzzle, &situation->present);
    if (!needs_rower && sentence->has_no_verb && rowers)
        return error_set(err, REASON_BAD_COMMAND, "Say who takes them: %s.",
                         list_role_names(puzzle, rowers).text);
    return !needs_rower || add_rower(puzzle, situation, &step->figures, err);
}

/* With nobody named, it is either those in the boat or the only rower who goes. */
static bool choose_unnamed(const CrossingSpec *puzzle, const Situation *situation,
                           const Sentence *sentence, Step *step, Error *err) {
    uint32_t aboard = group_size(puzzle, &situation->aboard);
    bool has_one_rower = group_count(puzzle, &situation->present, rowing_roles(puzzle)) == 1;
    bool is_one = sentence->says_alone || sentence->says_he_or_she;
    bool says_sail = sentence->verb == VERB_SAIL || sentence->verb == VERB_GO;
    if (sentence->verb == VERB_SEND && (is_one || aboard == 0)) return true;
    if (is_one ? aboard != 1 || has_one_rower : aboard == 0 && (!says_sail || sentence->says_back))
        return add_rower(puzzle, situation, &step->figures, err);
    /* Passengers stay in the boat after a crossing, which whoever says "return" may not expect. */
    if (sentence->says_back && sentence->verb != VERB_SAIL && has_one_rower && aboard > 1)
        return error_set(err, REASON_BAD_COMMAND,
                         "Say \"return alone\", or \"sail\" to take all who are %s.",
                         aboard_text(puzzle));
    step->type = STEP_SAIL;
    return true;
}

/* ---- Where to ---- */

bool choose_only_way(const CrossingSpec *puzzle, Landing boat, uint32_t *to, Error *err) {
    if (*to != NO_LANDING) return true;
    uint32_t ways[LANDING_COUNT] = {0}, count = 0;
    for (Landing landing = 0; landing < LANDING_COUNT; landing++)
        if (trip_exists(puzzle, boat, landing)) ways[count++] = landing;
    if (count > 1)
        return error_set(err, REASON_NO_ROUTE, "There are two ways to go. Say to %s or to %s.",
                         landing_text(ways[0]), landing_text(ways[1]));
    *to = ways[0];
    return true;
}

static bool all_start_near(const CrossingSpec *puzzle) {
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (puzzle->roles[role].start != LANDING_NEAR) return false;
    return puzzle->boat_start == LANDING_NEAR;
}

/* An arrow to the right points to the far bank. One that points to where the boat is may be a slip,
 * or the banks may have been drawn the other way round, so it is not judged. */
static bool follow_arrow(const CrossingSpec *puzzle, Landing boat, Arrow arrow, uint32_t *to,
                         Error *err) {
    Landing bank = arrow == ARROW_RIGHT ? LANDING_FAR : LANDING_NEAR;
    if (boat == bank)
        return error_set(err, REASON_BAD_COMMAND,
                         "That arrow points to %s, where %s already is. Turn it round, or say "
                         "where to.",
                         landing_text(bank), carrier_text(puzzle));
    if (boat == LANDING_ISLAND) *to = bank;
    return choose_only_way(puzzle, boat, to, err);
}

static bool choose_destination(const CrossingSpec *puzzle, Landing boat, const Sentence *sentence,
                               uint32_t *to, Error *err) {
    *to = sentence->to;
    if (*to == OTHER_BANK)
        *to = boat == LANDING_ISLAND ? NO_LANDING
              : boat == LANDING_FAR  ? LANDING_NEAR
                                     : LANDING_FAR;
    if (*to != NO_LANDING) return true;
    /* There is no going back from where all began, and the rules will say so. */
    if (sentence->says_back && !sentence->says_across && boat == LANDING_NEAR &&
        all_start_near(puzzle))
        *to = LANDING_NEAR;
    bool is_vague = sentence->says_across || sentence->says_back || sentence->to == OTHER_BANK;
    if (sentence->arrow && !is_vague) return follow_arrow(puzzle, boat, sentence->arrow, to, err);
    return (!is_vague && !sentence->has_no_verb) || choose_only_way(puzzle, boat, to, err);
}

/* ---- The step ---- */

Situation situation_of(const CrossingSpec *puzzle, const CrossingState *crossing) {
    Position position = position_of(puzzle, crossing);
    return (Situation){position.boat, position.at[position.boat],
                       crossing_group(puzzle, crossing, ABOARD)};
}

static bool is_possible(const CrossingSpec *puzzle, Landing boat, const Sentence *sentence,
                        Error *err) {
    if (sentence->unknown_role[0])
        return error_set(err, REASON_BAD_COMMAND, "Found \"%s\", expected %s.",
                         sentence->unknown_role, list_role_names(puzzle, EVERY_ROLE).text);
    if (!puzzle->island && (sentence->from == LANDING_ISLAND || sentence->to == LANDING_ISLAND))
        return error_set(err, REASON_BAD_COMMAND, "This river has no island.");
    return sentence->from == NO_LANDING || sentence->from == boat ||
           error_set(err, REASON_NO_ROUTE, "That is from %s, but %s is at %s.",
                     landing_text(sentence->from), carrier_text(puzzle), landing_text(boat));
}

Meaning step_from_sentence(const CrossingSpec *puzzle, const Situation *situation,
                           const Sentence *sentence, Step *step, Error *err) {
    *step = (Step){.type = sentence->type, .to = NO_LANDING};
    if (!is_possible(puzzle, situation->boat, sentence, err)) return MEANING_IMPOSSIBLE;
    bool is_clear = (sentence->names_figures ? choose_named : choose_unnamed)(
                        puzzle, situation, sentence, step, err) &&
                    (sentence->type != STEP_CROSS ||
                     choose_destination(puzzle, situation->boat, sentence, &step->to, err));
    return is_clear ? MEANING_CLEAR : MEANING_AMBIGUOUS;
}

bool step_finds_figures(const CrossingSpec *puzzle, const Situation *situation, const Step *step,
                        Error *err) {
    Group candidates = candidates_for(puzzle, situation, step->type);
    bool is_hop = step->type == STEP_BOARD || step->type == STEP_LAND;
    if (is_hop && group_size(puzzle, &step->figures) == 0)
        return error_set(err, REASON_NOT_HERE, "There is nobody to move.");
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        if (step->figures.of[role] <= candidates.of[role]) continue;
        Buffer words = {0};
        if (puzzle->roles[role].count == 1 && candidates.of[role] == 0) {
            phrase_one(&puzzle->roles[role], &words);
            phrase_capitalise(&words, 0);
            buffer_append_text(&words, " is not ");
        } else {
            buffer_printf(&words, "There are not enough %s ", puzzle->roles[role].looks.plural);
        }
        if (step->type == STEP_LAND)
            buffer_append_text(&words, aboard_text(puzzle));
        else
            buffer_printf(&words, "on %s, where %s is", landing_text(situation->boat),
                          carrier_text(puzzle));
        return error_set(err, REASON_NOT_HERE, "%s.", phrase_from(&words).text);
    }
    return true;
}

void step_to_json(const CrossingSpec *puzzle, const Step *step, cJSON *command) {
    static const char *const verbs[] = {
        [STEP_CROSS] = "cross", [STEP_SAIL] = "sail", [STEP_BOARD] = "board", [STEP_LAND] = "land"};
    cJSON_AddStringToObject(command, "do", verbs[step->type]);
    if (step->to != NO_LANDING) cJSON_AddStringToObject(command, "to", landing_names[step->to]);
    RoleSet roles = roles_present(puzzle, &step->figures);
    if (step->type == STEP_CROSS)
        group_to_json(puzzle, "load", &step->figures, command);
    else if (roles)
        cJSON_AddStringToObject(command, "role", puzzle->roles[__builtin_ctzll(roles)].name);
}
