/* Tests the labels and abbreviations of a crossing's roles, and the sentences that use them. */
#include "common/kinds/crossing/abbreviations.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "tests/unit/support/games.h"

#define BOAT "'boat':{'seats':2}"
#define FOUR "'cast':[{'role':'cat'},{'role':'dog'},{'role':'elf','count':2},{'role':'fox'}]," BOAT

static Scene *scene_of_one(const char *label, int count) {
    char keys[200];
    snprintf(keys, sizeof keys, "'cast':[{'role':'x','label':'%s','count':%d}]," BOAT, label,
             count);
    return scene_from_keys(keys);
}

static const Role *first_role(const Scene *scene) {
    return ((const CrossingSpec *)scene->spec)->roles;
}

TEST(plurals_are_english) {
    static const char *const rows[][2] = {
        {"wolf", "wolves"},    {"policeman", "policemen"}, {"human", "humans"},
        {"child", "children"}, {"sheep", "sheep"},         {"ox", "oxen"},
        {"fox", "foxes"},      {"spy", "spies"},           {"boy", "boys"},
        {"wife", "wives"},     {"goose", "geese"},         {"sack of beans", "sacks of beans"},
        {"狼", "狼"},          {"walker 3", "walker 3"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Scene *scene = scene_of_one(rows[i][0], 2);
        assert_string_equal(first_role(scene)->looks.plural, rows[i][1]);
        scene_release(scene);
    }
}

TEST(names_take_no_article) {
    static const struct {
        const char *label;
        int count;
        const char *phrase;
    } rows[] = {{"goat", 1, "the goat"}, {"goat", 2, "a goat"},
                {"elf", 2, "an elf"},    {"unicorn", 2, "a unicorn"},
                {"Anna", 1, "Anna"},     {"Émile", 1, "Émile"},
                {"élan", 1, "the élan"}, {"Viking", 2, "a Viking"},
                {"wife-b", 1, "wife-b"}, {"walker 12", 1, "walker 12"},
                {"狼", 2, "狼"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Scene *scene = scene_of_one(rows[i].label, rows[i].count);
        Buffer said = {0};
        phrase_one(first_role(scene), &said);
        assert_string_equal(buffer_text(&said), rows[i].phrase);
        buffer_free(&said);
        scene_release(scene);
    }
}

static void assert_rules_say(Scene *scene, const char *part) {
    Buffer said = {0};
    scene_describe_rules(scene, &said);
    assert_contains(buffer_text(&said), part);
    buffer_free(&said);
    scene_release(scene);
}

TEST(rules_of_one_pattern_share_a_sentence) {
    static const char *const rows[][2] = {
        {"wolf-goat-cabbage", "Unless the farmer is there, never leave the wolf with the goat, or "
                              "the goat with the cabbage."},
        {"couples-3",
         "2. Never leave wife-a with husband-b or husband-c unless husband-a is there. In the same "
         "way, wife-b needs husband-b and wife-c needs husband-c. A docked"},
        {"family-police-thief",
         "Never leave the mother with a son unless the father is there. Never leave the thief with "
         "anyone else unless the police is there."},
        {"one-devil-rows", "Never let devils outnumber priests."},
        {"bridge-1-2-5-10", "Walker-1 takes 1 minute, walker-2 takes 2 minutes, "},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_rules_say(scene_from_case(rows[i][0]), rows[i][1]);
}

TEST(rules_that_differ_get_separate_sentences) {
    assert_rules_say(
        scene_from_keys(FOUR ",'rules':[{'victim':'cat','threat':'dog'},{'victim':'elf','threat':'"
                             "fox','in_boat':false}]"),
        "Never leave the dog with the cat. Never leave the fox with an elf, except while "
        "crossing.");
    assert_rules_say(
        scene_from_keys(FOUR ",'rules':[{'victim':'elf','outnumbered_by':['cat','dog']}]"),
        "Never let the cat and the dog together outnumber elves.");
    /* These are nearly three couples, but A does not threaten F. */
    assert_rules_say(scene_from_keys("'cast':[{'role':'a'},{'role':'b'},{'role':'c'},{'role':'d'},{"
                                     "'role':'e'},{'role':'f'}]," BOAT
                                     ",'rules':[{'victim':'d','threat':['b','c'],'unless':'a'},{'"
                                     "victim':'e','threat':['a','c'],'unless':'b'},"
                                     "{'victim':'f','threat':'b','unless':'c'}]"),
                     "Never leave the b with the f unless the c is there.");
}

TEST(a_bridge_is_not_called_a_boat) {
    Game game =
        game_from_scene(scene_from_keys("'setting':'bridge','cast':[{'role':'pip','label':'Pip'},{'"
                                        "role':'ox','pace':4,'rows':false}]," BOAT));
    const CrossingSpec *puzzle = game.scene->spec;
    assert_rules_say(scene_retain(game.scene),
                     "Take everyone over a bridge that holds 2 at a time. Nobody crosses without "
                     "the torch. Only Pip can carry the torch. Those who cross together go as "
                     "slowly as the slowest. Pip takes 1 minute and the ox 4.");
    play(&game, "cross pip");
    Buffer said = {0};
    crossing_describe_state(puzzle, game.state, &said);
    assert_contains(buffer_text(&said), "The torch is at the far bank, with Pip on the bridge.");
    buffer_clear(&said);
    Message hop = move_from_words(game.scene, "board ox");
    crossing_describe_absence(puzzle, game.state, &hop, &said);
    assert_string_equal(buffer_text(&said), "The ox is not on the far bank, where the torch is.");
    buffer_free(&said);
    game_free(&game);
}

TEST(abbreviations_tell_roles_apart) {
    static const char *const rows[][4] = {{"adam", "anna", "Ad", "An"},
                                          {"walker-1", "walker-12", "W1", "W12"},
                                          {"赵家先生", "赵家太太", "赵生", "赵太"},
                                          {"x", "y", "X", "Y"},
                                          {"same", "same", "#1", "#2"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char keys[200];
        snprintf(keys, sizeof keys,
                 "'cast':[{'role':'a','label':'%s'},{'role':'b','label':'%s'}]," BOAT, rows[i][0],
                 rows[i][1]);
        Scene *scene = scene_from_keys(keys);
        Abbreviations abbreviations = abbreviations_for(scene->spec);
        assert_string_equal(abbreviations.of[0], rows[i][2]);
        assert_string_equal(abbreviations.of[1], rows[i][3]);
        scene_release(scene);
    }
}

TEST(only_roles_whose_abbreviations_clash_are_numbered) {
    Scene *scene =
        scene_from_keys("'cast':[{'role':'a','label':'twin'},{'role':'b','label':'twin'},"
                        "{'role':'red agent'},{'role':'red singer'}]," BOAT);
    Abbreviations abbreviations = abbreviations_for(scene->spec);
    static const char *const expected[] = {"#1", "#2", "Ra", "Rs"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(abbreviations.of[i], expected[i]);
    scene_release(scene);
}

TEST(roles_that_differ_only_by_colour_are_named) {
    Scene *alike = scene_from_keys(
        "'cast':[{'role':'hen','shape':'bird'},{'role':'duck','shape':'bird'}]," BOAT);
    Scene *unlike = scene_from_keys("'cast':[{'role':'hen','shape':'bird','features':'comb'},{'"
                                    "role':'duck','shape':'bird'}]," BOAT);
    assert_true(cast_needs_names(alike->spec));
    assert_false(cast_needs_names(unlike->spec));
    scene_release(alike);
    scene_release(unlike);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plurals_are_english),
        cmocka_unit_test(names_take_no_article),
        cmocka_unit_test(rules_of_one_pattern_share_a_sentence),
        cmocka_unit_test(rules_that_differ_get_separate_sentences),
        cmocka_unit_test(a_bridge_is_not_called_a_boat),
        cmocka_unit_test(abbreviations_tell_roles_apart),
        cmocka_unit_test(only_roles_whose_abbreviations_clash_are_numbered),
        cmocka_unit_test(roles_that_differ_only_by_colour_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
