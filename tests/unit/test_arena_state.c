/* Tests that saves, views and canonical files each lead to the same game as the original. */
#include "common/catalog/catalog.h"
#include "common/kinds/arena/kind.h"
#include "tests/unit/support/arenas.h"

/* This scene has every key, and numbers that need all their decimal digits. */
static const char everything[] = ARENA_OF(
    "'momentum','max_speed':7.000000000000001},'needs_players':2,'floor':true,"
    "'bounds':{'min':[-6,-6],'max':[6,6]},'spawns':[[0,0,0],[1,0,-1]],"
    "'solids':[{'at':[4,0,0],'size':[3,0.1,3],'turn':{'axis':[1,2,3],'degrees':33.3},'yaw':7}],"
    "'bodies':[{'at':[4,3,0],'mass':0.30000000000000004,'colour':'#123456'},{'at':[-3,0,0]}],"
    "'bumpers':[{'at':[-5,0,2],'to':[5,0,2],'period':3.3,'phase':0.1,'knock':9}],"
    "'pads':[{'needs':'stop','by':'any'},{'at':[99,0,0]}],'gems':[{'at':[2,0,2],'signal':'a'}],"
    "'hazards':[{'at':[-5,0,-5],'size':[2,1,2]}],"
    "'doors':[{'at':[0,0,4],'size':[3,2,0.1],'needs':'any','linger':1}],"
    "'templates':[{'name':'t','plates':[{}],'doors':[{'at':[2,0,0],'size':[0.1,2,3]}]}],"
    "'instances':[{'template':'t','at':[0,0,-4],'yaw':12.3456789}]}");

static void play_at_random(Game *game, uint64_t seed, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        uint32_t seat = random_below(&seed, MAX_MOVERS);
        double x = random_below(&seed, 3) - 1.0, z = random_below(&seed, 3) - 1.0;
        if (random_below(&seed, 20) == 0) (game->seated[seat] ? stand : sit)(game, seat);
        steer(game, seat, x, z);
        game_step(game);
    }
}

static void assert_same_future(Game *game, Game *copy) {
    for (uint64_t seed = 0; seed < 5; seed++) {
        assert_int_equal(game_hash(copy), game_hash(game));
        play_at_random(game, seed + game->tick, 20);
        play_at_random(copy, seed + copy->tick, 20);
    }
    assert_int_equal(game_hash(copy), game_hash(game));
}

static void for_each_arena(void (*check)(Scene *scene)) {
    Game game = game_of_text(everything);
    check(game.scene);
    game_free(&game);
    Catalog catalog;
    Error err;
    assert_true(catalog_load_shipped(&catalog, &err));
    for (size_t i = 0; i < catalog.scenes.count; i++)
        if (catalog.scenes.items[i]->kind == &arena_kind) check(catalog.scenes.items[i]);
    catalog_free(&catalog);
}

static Game full_game_on(Scene *scene) {
    Game game = game_from_scene(scene);
    for (uint32_t seat = 0; seat < MAX_MOVERS; seat++) sit(&game, seat);
    return game;
}

static void check_saves(Scene *scene) {
    Game game = full_game_on(scene_retain(scene));
    const Parameter *first = scene_tuning(scene, game.state).table->rows;
    assert_string_equal(try_tuning(&game, first->name, 1.5 * first->default_value), "");
    for (int round = 0; round < 10; round++) {
        Game copy = game_from_scene(scene_retain(scene));
        Buffer save = {0};
        Stream writer = stream_writer(&save);
        game_stream_state(&game, &writer);
        Stream reader = stream_reader(buffer_bytes(&save));
        game_stream_state(&copy, &reader);
        assert_true(stream_ok(&writer) && stream_ok(&reader) && reader.input.size == 0);
        assert_same_future(&game, &copy);
        buffer_free(&save);
        game_free(&copy);
    }
    game_free(&game);
}

TEST(a_loaded_save_plays_on_identically) {
    for_each_arena(check_saves);
}

static void check_canonical_form(Scene *scene) {
    Game game = full_game_on(scene_retain(scene));
    Game copy = full_game_on(scene_from_file(buffer_bytes(&scene->canonical)));
    assert_bytes_equal(buffer_bytes(&copy.scene->canonical), buffer_bytes(&scene->canonical));
    for (int round = 0; round < 10; round++) assert_same_future(&game, &copy);
    game_free(&game);
    game_free(&copy);
}

TEST(the_canonical_form_reads_back_as_itself_and_plays_the_same) {
    for_each_arena(check_canonical_form);
}

TEST(the_largest_view_fits) {
    Buffer keys = {0};
    append_row(&keys, "gems", MAX_GEMS, vec(0, 0, 5), 1, "");
    append_row(&keys, "pads", MAX_PADS, vec(0, 0, 5), 1, "");
    append_row(&keys, "plates", MAX_PLATES, vec(0, 0, 5), 1, "");
    append_row(&keys, "doors", MAX_DOORS, vec(0, 0, 5), 1, ",'size':[1,1,1]");
    Game game = arena_for(MAX_MOVERS, MOMENTUM("%s"), buffer_text(&keys));
    const ParameterTable *table = &controller_parameters[CONTROLLER_MOMENTUM];
    for (const Parameter *row = table->rows; row < table->rows + table->count; row++)
        assert_string_equal(try_tuning(&game, row->name, row->default_value * 0.99), "");
    arena_in(&game)->tick = progress_in(&game)->respawns = UINT32_MAX;
    for (size_t i = 0; i < MAX_DOORS; i++)
        progress_in(&game)->doors[i] = (Door){UINT32_MAX, UINT32_MAX};
    assert_in_range(view_size(&game), 400, MAX_VIEW);
    buffer_free(&keys);
    game_free(&game);
}

TEST(damaged_views_are_handled_safely) {
    Game game = game_of_text(everything);
    play_at_random(&game, 1, 500);
    assert_damaged_views_do_no_harm(&game);
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_save_plays_on_identically),
        cmocka_unit_test(the_canonical_form_reads_back_as_itself_and_plays_the_same),
        cmocka_unit_test(the_largest_view_fits),
        cmocka_unit_test(damaged_views_are_handled_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
