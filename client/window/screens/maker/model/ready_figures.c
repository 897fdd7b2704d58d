#include "client/window/screens/maker/model/ready_figures.h"

#include "common/base/utf8.h"

static Role one_figure(Appearance looks, bool rows) {
    return (Role){
        .count = 1, .weight = 1, .pace = 1, .rows = rows, .goal = LANDING_FAR, .looks = looks};
}

static Role figure_of(const Character *character, bool is_food_or_stock) {
    Appearance looks = {character->shape, character->colour,
                        .size_percent = character->size_percent};
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        looks.features[feature] = character->features >> feature & 1;
    text_copy(looks.label, sizeof looks.label, character->name);
    text_copy(looks.plural, sizeof looks.plural, character->plural);
    /* Guardians and wards have no colour of their own, since each pair is given one. */
    if (!looks.colour) looks.colour = pair_colours[0].colour;
    return one_figure(looks, !is_food_or_stock && character->shape < SHAPE_BEAST);
}

size_t ready_figures_list(const CrossingSpec *classic, Role figures[MAX_READY_FIGURES]) {
    size_t count = 0;
    for (CastGroupKind kind = 0; kind < CAST_GROUP_KINDS; kind++) {
        for (const Theme *theme = themes[kind]; theme < themes[kind] + THEMES; theme++) {
            for (size_t i = 0; i < MAX_CHARACTERS && theme->characters[i].name; i++)
                figures[count++] = figure_of(&theme->characters[i], kind == CAST_FOOD_CHAIN && i);
            for (size_t i = 0; theme == themes[0] && i < CLASSIC_ROLES; i++)
                figures[count++] = one_figure(classic->roles[i].looks, true);
        }
    }
    return count;
}
