/* Tests the sentences for starts and goals, sums, places, limits and the moments of judging. */
#include "client/core/text/debrief.h"
#include "client/core/text/hints.h"
#include "common/catalog/scene_open.h"
#include "common/kinds/crossing/statement.h"
#include "tests/unit/support/games.h"

#define BOAT "'boat':{'seats':3},"
#define ZOO                                                                                        \
    BOAT "'cast':[{'role':'cat'},{'role':'dog'},{'role':'elf','count':3},{'role':'fox','count':2}" \
         "]"
#define RULES(rules) ZOO ",'rules':[" rules "]"
#define ISLAND_RULES(rules) "'river':{'island':true}," RULES(rules)

/* `source` is a shipped scene's id, or the keys of a file. */
static Scene *open_source(const char *source) {
    if (source[0] == '\'') return scene_from_keys(source);
    Scene *scene = scene_open(source, &(ErrorList){0});
    assert_non_null(scene);
    return scene;
}

static void assert_paragraphs_contain(const char *const (*rows)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        Scene *scene = open_source(rows[i][0]);
        Buffer said = {0};
        scene_describe_rules(scene, &said);
        assert_contains(buffer_text(&said), rows[i][1]);
        buffer_free(&said);
        scene_release(scene);
    }
}

static Game after(const char *source, const char *moves) {
    Game game = game_from_scene(open_source(source));
    if (moves) play(&game, moves);
    return game;
}

TEST(starts_and_goals_are_told) {
    static const char *const rows[][2] = {
        {"borrowed-boat", "Take the king and the queen to the far bank. The children must end on "
                          "the near bank. The boat must end at the near bank. The boat holds 2."},
        {"changing-banks",
         "Take the sheep to the far bank. Take the wolves to the near bank. The ferryman may end "
         "anywhere. You start with the ferryman on the island. You start with the wolves on the "
         "far bank. The boat starts at the island."},
        {BOAT "'cast':[{'role':'a','goal':'any'}]", "Everyone may end anywhere."},
        {BOAT "'cast':[{'role':'ant'},{'role':'bee'},{'role':'cat'},{'role':'dog'},"
              "{'role':'elf','goal':'any'}]",
         "Take everyone but the elf to the far bank."},
        {"'setting':'bridge','boat':{'seats':2,'goal':'near'},'cast':[{'role':'a'}]",
         "Take everyone to the far bank. The torch must end at the near bank. The bridge holds 2 "
         "at a time."},
    };
    assert_paragraphs_contain(rows, COUNT_OF(rows));
}

TEST(limits_and_moments_of_judging_are_told) {
    static const char *const rows[][2] = {
        {"last-light", "The torch lasts for only 30 minutes."},
        {ZOO ",'max_cost':1", "You may make 1 crossing, and no more."},
        {BOAT "'cast':[{'role':'a','pace':2}],'max_cost':9",
         "The crossings may take 9 minutes in all, and no more."},
        {"patient-devils", "priests. On land, the rules apply only to those who stay behind as the "
                           "boat leaves. Those in the boat are checked on every crossing."},
        {"four-elopements", "Those who go past the island count as being on it for a moment."},
    };
    assert_paragraphs_contain(rows, COUNT_OF(rows));
}

TEST(sums_are_told_with_their_numbers) {
    static const char *const rows[][2] = {
        {"duelling-ground", "The number of knights on the far bank must never be exactly 2."},
        {RULES("{'sum':{'cat':2,'elf':-1},'at_most':1,'when':['dog','fox'],'unless':'cat'}"),
         "Count 2 for the cat and -1 for each elf. The total on either bank or in the boat must "
         "never be more than 1 while the dog or a fox is there, unless the cat is there."},
        {ISLAND_RULES("{'sum':{'elf':1,'fox':1},'at_most':5,'at_least':1,'not':3,'in_boat':false}"),
         "The number of elves and foxes on either bank or on the island must never be more than "
         "5, less than 1 or exactly 3 while anyone is there."},
        {RULES("{'sum':{'cat':1,'dog':1,'elf':1,'fox':1},'not':1,'where':'boat'}"),
         "The number of figures in the boat must never be exactly 1."},
        {RULES("{'sum':{'cat':0},'at_least':-1}"), "Count 0 for everyone."},
    };
    assert_paragraphs_contain(rows, COUNT_OF(rows));
}

TEST(rules_that_differ_in_place_form_or_saying_are_told_apart) {
    static const char *const rows[][2] = {
        {ISLAND_RULES("{'victim':'cat','threat':'dog','where':'far'},"
                      "{'victim':'elf','threat':'fox','where':['island','boat']}"),
         "Never leave the dog with the cat. This applies only on the far bank. Never leave a fox "
         "with an elf. This applies only on the island and in the boat."},
        {RULES("{'victim':'cat','threat':'dog'},{'victim':'elf','threat':'fox','says':'Shoo'},"
               "{'sum':{'elf':1},'not':2},{'victim':'elf','outnumbered_by':'fox','where':'near'}"),
         "Never leave the dog with the cat. Shoo. The number of elves on either bank or in the "
         "boat must never be exactly 2. Never let foxes outnumber elves. This applies only on the "
         "near bank."},
        {RULES("{'victim':'cat','threat':'dog','says':'100%s!'},"
               "{'victim':'elf','threat':'dog','says':'Hush.'},"
               "{'victim':'elf','threat':'fox','says':'100%s!'}"),
         "seats 3. 100%s! Hush. A docked"},
    };
    assert_paragraphs_contain(rows, COUNT_OF(rows));
}

/* Each row has the scene, the moves, the ending, and the rule that is marked as broken. */
static const char *const LOSSES[][4] = {
    {"thieves-and-bags", "cross wick, big bag",
     "In the boat, the big bag came to 8, against only 3 for Wick. The "
     "gold is gone, and so is whoever was minding it.",
     "Never leave thieves with more gold"},
    {"duelling-ground", "cross 2 wizards",
     "On the far bank, counting the boat, the number of wizards was 2, which is not allowed. The "
     "wizards have turned each other into toads.",
     "The number of wizards"},
    {RULES("{'sum':{'elf':-1000000000},'at_least':-5,'when':'dog','unless':'cat'}"), "cross cat",
     "On the near bank, with the dog there, without the cat, the total was -3000000000, which is "
     "less than -5: -3000000000 for 3 elves.",
     "Count -1000000000 for each elf."},
    {RULES("{'sum':{'elf':2},'at_least':1}"), "cross cat",
     "In the boat, the total was 0, which is less than 1.", "Count 2 for each elf."},
    {"four-elopements", "cross edith, flora to island;cross flora to near;cross gus, greta to far",
     "On the island, counting those who were going past, Gus was with Edith without Emil. Emil "
     "has called off the wedding.",
     "Never leave Edith"},
    {"last-light", "cross walter;cross walter;cross omar",
     "The torch burnt out. That makes 31 minutes in all, and the torch lasts for only 30 "
     "minutes.",
     "The torch lasts"},
    {ZOO ",'max_cost':1", "cross cat;cross cat",
     "That makes 2 crossings in all, and the limit is 1 crossing.", "You may make"},
};

static void assert_ending(const Game *game, const char *expected) {
    Buffer said = {0};
    game->scene->kind->text->describe_ending(game->scene->spec, game->state, &said);
    assert_string_equal(buffer_text(&said), expected);
    buffer_free(&said);
}

TEST(a_loss_gives_its_cause_and_marks_its_rule) {
    for (size_t i = 0; i < COUNT_OF(LOSSES); i++) {
        Game game = after(LOSSES[i][0], LOSSES[i][1]);
        assert_int_equal(game_status(&game), STATUS_LOST);
        assert_ending(&game, LOSSES[i][2]);
        RuleList list = scene_list_rules(game.scene, game.state, CLOCK_NONE);
        assert_non_null(rule_list_broken(&list));
        assert_contains(buffer_text(&rule_list_broken(&list)->text), LOSSES[i][3]);
        rule_list_free(&list);
        game_free(&game);
    }
}

TEST(a_win_with_other_goals_does_not_name_the_far_bank) {
    Game game = after(BOAT "'cast':[{'role':'ann'},{'role':'bob','start':'far','goal':'near'}]",
                      "cross ann;cross bob");
    assert_int_equal(game_status(&game), STATUS_WON);
    assert_ending(&game, "Everyone was in the right place after 2 crossings.");
    game_free(&game);
}

TEST(a_state_says_how_much_of_the_limit_is_left) {
    Game game = after("last-light", "cross walter");
    Buffer said = {0};
    game.scene->kind->text->describe_state(game.scene->spec, game.state, &said);
    assert_contains(buffer_text(&said), "13 minutes so far. The torch has 17 minutes left.");
    buffer_free(&said);
    game_free(&game);
}

TEST(a_hint_says_why_a_game_that_goes_on_must_be_undone) {
    Scene *scene = open_source("last-light");
    Buffer said = {0};
    describe_hint(scene, &(Hint){.undos = 1, .cost_left = 29}, &said);
    assert_string_equal(buffer_text(&said),
                        "You cannot win from here. Undo 1 move. From there, a win costs 29 more.");
    buffer_free(&said);
    scene_release(scene);
}

TEST(a_debrief_says_that_the_torch_burnt_out) {
    Game game = after("last-light", "cross walter;cross walter;cross omar");
    DebriefState state = {.crossing = *(const CrossingState *)game.state};
    Debrief debrief = {.states = {&state, 1, 1}, .moves = {&(DebriefMove){0}, 1, 1}};
    Buffer said = {0};
    describe_mistake_effect(game.scene, &debrief, &(DebriefMistake){0}, &said);
    assert_contains(buffer_text(&said), "The torch burnt out.");
    buffer_free(&said);
    game_free(&game);
}

TEST(a_load_is_written_with_names_that_tell_roles_apart) {
    Scene *scene = open_source(BOAT "'cast':[{'role':'left','label':'twin'},{'role':'right',"
                                    "'label':'twin'},{'role':'elf','count':3},{'role':'bow and "
                                    "arrow','count':2},{'role':'cat'},{'role':'ox','count':3}]");
    Buffer said = {0};
    crossing_write_load(scene->spec, &(Group){{0, 1, 1, 1, 1, 2}}, &said);
    assert_string_equal(buffer_text(&said),
                        "right, 1 elf, 1 \"bow and arrow\", the cat and 2 oxen");
    buffer_free(&said);
    scene_release(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starts_and_goals_are_told),
        cmocka_unit_test(limits_and_moments_of_judging_are_told),
        cmocka_unit_test(sums_are_told_with_their_numbers),
        cmocka_unit_test(rules_that_differ_in_place_form_or_saying_are_told_apart),
        cmocka_unit_test(a_loss_gives_its_cause_and_marks_its_rule),
        cmocka_unit_test(a_win_with_other_goals_does_not_name_the_far_bank),
        cmocka_unit_test(a_state_says_how_much_of_the_limit_is_left),
        cmocka_unit_test(a_hint_says_why_a_game_that_goes_on_must_be_undone),
        cmocka_unit_test(a_debrief_says_that_the_torch_burnt_out),
        cmocka_unit_test(a_load_is_written_with_names_that_tell_roles_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
