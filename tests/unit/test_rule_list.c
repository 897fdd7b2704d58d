/* Tests each kind's list of rules, which rule a loss marks as broken, and the units of scores. */
#include "common/catalog/catalog.h"
#include "common/catalog/scene_open.h"
#include "tests/unit/support/games.h"

enum { MAX_ITEMS = 7, MAX_ITEM_LENGTH = 100 };

static Error err;

static Scene *shipped(const char *id) {
    ErrorList errors = {0};
    Scene *scene = scene_open(id, &errors);
    assert_non_null(scene);
    return scene;
}

/* One line for each item, with its roles in brackets, and "!" before it if it is broken. */
static Buffer outline(const Game *game) {
    RuleList list = scene_list_rules(game->scene, game->state, game_clock(game));
    Buffer out = {0};
    for (const RuleItem *item = list.items.items; item < list.items.items + list.items.count;
         item++) {
        if (item->topic == TOPIC_DETAIL) continue;
        buffer_printf(&out, "%s%s", item->is_broken ? "!" : "", buffer_text(&item->text));
        for (uint32_t i = 0; i < item->role_count; i++) buffer_printf(&out, "[%u]", item->roles[i]);
        buffer_append_byte(&out, '\n');
    }
    rule_list_free(&list);
    return out;
}

/* Frees the game. */
static void assert_outline(Game game, const char *expected) {
    Buffer said = outline(&game);
    assert_string_equal(buffer_text(&said), expected);
    buffer_free(&said);
    game_free(&game);
}

/* Frees the game. */
static void assert_only_broken(Game game, const char *expected) {
    assert_int_equal(game_status(&game), STATUS_LOST);
    Buffer said = outline(&game);
    const char *mark = strchr(buffer_text(&said), '!');
    assert_non_null(mark);
    assert_ptr_equal(mark, strrchr(buffer_text(&said), '!'));
    assert_contains(buffer_text(&said), expected);
    buffer_free(&said);
    game_free(&game);
}

static Game after(Scene *scene, const char *moves) {
    Game game = game_from_scene(scene);
    play(&game, moves);
    return game;
}

TEST(each_rule_is_an_item_with_its_figures) {
    static const char *const rows[][2] = {
        {"priests-and-devils", "Take all across. The boat holds 2.\n"
                               "Never leave priests with more devils than priests.[1][0]\n"
                               "You have 2 minutes.\n"},
        {"wolf-goat-cabbage", "Take all across. The boat holds 2.\n"
                              "Only the farmer can row.[0]\n"
                              "Never leave the wolf with the goat.[1][2]\n"
                              "Never leave the goat with the cabbage.[2][3]\n"
                              "With the farmer there, all is well.[0]\n"},
        {"bridge-and-torch", "Take everyone over a bridge that holds 2 at a time.\n"
                             "Nobody crosses without the torch.\n"
                             "Those who cross together go as slowly as the slowest.\n"
                             "Pip takes 1 minute, Rosa 2, Hugo 5 and Grandpa 10.[0][1][2]\n"},
        {"couples-and-island",
         "Take all across. The boat holds 2.\n"
         "You can stop at the island, or go past it.\n"
         "Never leave Anna with Ben, Carl or Dan unless Adam is there.[1][2][0]\n"
         "In the same way, Bella needs Ben, Cora needs Carl and Dora needs Dan.[3][5][7]\n"},
        {"castle-siege", "Hit every target.\nYou start with 8 shots.\n"
                         "A ball flies on through a target, but walls stop it.\n"},
        {"doorstep", "Collect the key.\nGet to the place marked “Finish”.\n"
                     "A crate on a floor plate holds a door open.\n"
                     "Spikes send you back to the start.\n"},
        {"soft-landing", "Collect every gem.\nEnd by stopping on the place marked “Stop here”.\n"
                         "Spikes send you back to the start.\nYou have 90 seconds.\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_outline(game_from_scene(shipped(rows[i][0])), rows[i][1]);
}

TEST(weights_are_a_limit_and_a_list) {
    assert_outline(game_from_scene(scene_from_case("heavy-family")),
                   "Take all across. The boat holds 2.\n"
                   "It can carry a weight of 2 at most.\n"
                   "An adult weighs 2 and a child 1.[0][1]\n");
}

TEST(a_loss_marks_the_rule_that_was_broken) {
    static const char *const rows[][3] = {
        {"priests-and-devils", "cross priest",
         "!Never leave priests with more devils than priests."},
        {"wolf-goat-cabbage", "cross farmer, cabbage", "!Never leave the wolf with the goat."},
        {"wolf-goat-cabbage", "cross farmer, wolf", "!Never leave the goat with the cabbage."},
        {"jealous-couples", "cross adam", "!Never leave Anna with Ben or Carl unless Adam"},
        {"jealous-couples", "cross carl",
         "!Never leave Cora with Adam or Ben unless Carl is there.[5][0][4]\n"
         "In the same way, Anna needs Adam and Bella needs Ben."},
        {"family-police-thief", "cross policeman", "!Never leave the thief with anyone else"},
        {"family-police-thief", "cross mother", "!Never leave the father with a daughter"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_only_broken(after(shipped(rows[i][0]), rows[i][1]), rows[i][2]);
}

TEST(many_pairs_share_an_item_that_shows_the_broken_one) {
    Buffer keys = {0};
    buffer_append_text(&keys, "'boat':{'seats':8},'cast':[{'role':'zed','label':'Zed'}");
    for (int name = 'A'; name <= 'H'; name++)
        buffer_printf(&keys, ",{'role':'%c','label':'%c'}", name, name);
    buffer_append_text(&keys, "],'rules':[");
    for (int name = 'A'; name < 'H'; name++)
        buffer_printf(&keys, "%s{'threat':'%c','victim':'%c','unless':'zed'}",
                      name == 'A' ? "" : ",", name, name + 1);
    buffer_append_text(&keys, "]");
    assert_only_broken(after(scene_from_keys(buffer_text(&keys)), "cross Zed, B"),
                       "!Unless Zed is there, never leave A with B, B with C, C with D, D with E, "
                       "E with F, F with G, or G with H.[3][4][0]");
    buffer_free(&keys);
}

static void assert_has_item(Scene *scene, const char *expected) {
    Game game = game_from_scene(scene);
    Buffer said = outline(&game);
    assert_contains(buffer_text(&said), expected);
    assert_null(strstr(buffer_text(&said), "all is well"));
    buffer_free(&said);
    game_free(&game);
}

TEST(a_side_that_is_not_one_plural_is_said_to_outnumber) {
    assert_has_item(
        scene_from_keys("'boat':{'seats':2},'cast':[{'role':'officer','count':3},{'role':'bosun'},"
                        "{'role':'deckhand','count':2}],'rules':[{'victim':'officer',"
                        "'outnumbered_by':['bosun','deckhand']}]"),
        "Never let the bosun and deckhands together outnumber officers.");
}

TEST(a_guard_is_not_said_to_protect_from_other_rules) {
    assert_has_item(scene_from_keys("'boat':{'seats':2},'cast':[{'role':'farmer'},{'role':'wolf'},"
                                    "{'role':'goat'},{'role':'cabbage'},{'role':'cat'}],'rules':["
                                    "{'threat':'wolf','victim':'goat','unless':'farmer'},"
                                    "{'threat':'goat','victim':'cabbage','unless':'farmer'},"
                                    "{'threat':'wolf','victim':'cat','unless':'goat'}]"),
                    "Never leave the goat with the cabbage unless the farmer is there.");
}

TEST(each_sort_of_pad_is_counted_by_itself) {
    Buffer file = with_double_quotes(
        "{'format':1,'kind':'arena','id':'pads','player':{'controller':'sphere'},"
        "'bodies':[{'at':[0,0,3]}],'pads':[{'at':[3,0,0],'needs':'touch'},{'at':[6,0,0]},"
        "{'at':[9,0,0],'by':'any'}]}");
    assert_has_item(
        scene_from_file(buffer_bytes(&file)),
        "Touch the ring.\nEnd with a player or a ball on each place that takes either.\n"
        "Get to the place marked “Finish”.\n");
    buffer_free(&file);
}

TEST(the_clock_and_the_last_shot_are_rules_too) {
    Game game = after(shipped("priests-and-devils"), "board devil");
    while (game_status(&game) == STATUS_PLAYING) game_step(&game);
    assert_only_broken(game, "!You have 2 minutes.");

    game = game_from_scene(shipped("castle-siege"));
    for (int shot = 0; shot < 8; shot++) play(&game, "launch 1 45");
    assert_only_broken(game, "!You start with 8 shots.");
}

TEST(a_won_game_has_broken_nothing) {
    Game game = after(shipped("priests-and-devils"), PRIESTS_SOLUTION);
    RuleList list = scene_list_rules(game.scene, game.state, game_clock(&game));
    assert_int_equal(game_status(&game), STATUS_WON);
    assert_null(rule_list_broken(&list));
    rule_list_free(&list);
    game_free(&game);
}

static void assert_is_short(const Scene *scene) {
    RuleList list = scene_list_rules(scene, NULL, scene->time_limit ? CLOCK_STOPPED : CLOCK_NONE);
    assert_int_equal(list.items.items[0].topic == TOPIC_GOAL, scene_has_goal(scene));
    size_t count = 0;
    for (const RuleItem *item = list.items.items; item < list.items.items + list.items.count;
         item++) {
        if (item->topic == TOPIC_DETAIL) continue;
        assert_int_equal(item->role_count > 0, item->topic == TOPIC_FIGURES);
        assert_in_range(item->text.size, 1, MAX_ITEM_LENGTH);
        count++;
    }
    assert_in_range(count, 1, MAX_ITEMS);
    rule_list_free(&list);
}

TEST(every_shipped_scene_has_a_short_list_with_its_goal_first) {
    Catalog catalog = {0};
    assert_true(catalog_load_shipped(&catalog, &err));
    for (size_t i = 0; i < catalog.scenes.count; i++) assert_is_short(catalog.scenes.items[i]);
    catalog_free(&catalog);
}

TEST(scores_are_in_the_puzzles_own_units) {
    static const char *const rows[][2] = {{"priests-and-devils", "17 crossings"},
                                          {"bridge-and-torch", "17 minutes"},
                                          {"castle-siege", "17 shots"},
                                          {"soft-landing", "12.4 seconds"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Scene *scene = shipped(rows[i][0]);
        assert_string_equal(result_text(scene_cost_unit(scene), 17, 624).text, rows[i][1]);
        scene_release(scene);
    }
    assert_string_equal(cost_text(UNIT_CROSSINGS, 1).text, "1 crossing");
    assert_string_equal(duration_text(TICKS_PER_SECOND).text, "1 second");
    assert_string_equal(duration_text(125 * TICKS_PER_SECOND).text, "2 minutes 5 seconds");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_is_an_item_with_its_figures),
        cmocka_unit_test(weights_are_a_limit_and_a_list),
        cmocka_unit_test(a_loss_marks_the_rule_that_was_broken),
        cmocka_unit_test(many_pairs_share_an_item_that_shows_the_broken_one),
        cmocka_unit_test(a_side_that_is_not_one_plural_is_said_to_outnumber),
        cmocka_unit_test(a_guard_is_not_said_to_protect_from_other_rules),
        cmocka_unit_test(each_sort_of_pad_is_counted_by_itself),
        cmocka_unit_test(the_clock_and_the_last_shot_are_rules_too),
        cmocka_unit_test(a_won_game_has_broken_nothing),
        cmocka_unit_test(every_shipped_scene_has_a_short_list_with_its_goal_first),
        cmocka_unit_test(scores_are_in_the_puzzles_own_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
