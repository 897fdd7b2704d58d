#include "common/catalog/catalog.h"
#include "common/kinds/crossing/model/spec.h"
#include "common/text/unicode.h"
#include "tests/unit/support/games.h"

#define CAST "'cast':[{'role':'cat'},{'role':'dog'}],"
#define BOAT "'boat':{'seats':2}"
#define ROLE(keys) "'cast':[{'role':'cat'},{'role':'dog'," keys "}]," BOAT
#define RULE(keys) CAST BOAT ",'rules':[{" keys "}]"

/* Frees the file. The result is valid until the next call. */
static const char *errors_in(Buffer file, SceneOrigin origin) {
    static ErrorList errors = {.source = "f.json"};
    buffer_clear(&errors.lines);
    errors.count = 0;
    Scene *scene = scene_parse(buffer_bytes(&file), origin, &errors);
    assert_int_equal(scene == NULL, errors.count > 0);
    scene_release(scene);
    buffer_free(&file);
    return buffer_text(&errors.lines);
}

static void assert_round_trips(const Scene *scene) {
    Buffer shown = {0};
    scene_write_file(scene, &shown);
    const Buffer *files[] = {&scene->canonical, &shown};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Scene *again = scene_from_file(buffer_bytes(files[i]));
        assert_string_equal(buffer_text(&again->canonical), buffer_text(&scene->canonical));
        scene_release(again);
    }
    buffer_free(&shown);
}

TEST(defaults_are_written_out) {
    Scene *scene = scene_from_keys("'cast':[{'role':'fox'}]," BOAT);
    Buffer expected = crossing_file(
        "'title':'test','description':'','time_limit':null,'players':16,'setting':'river',"
        "'cast':[{'role':'fox',"
        "'count':1,'rows':true,'weight':1,'pace':1,'label':'fox','plural':'foxes','shape':'cube',"
        "'colour':'#f1ead8','size':1,'badge':'','features':[]}],'boat':{'seats':2,'max_weight':"
        "null,"
        "'min_crew':1},'river':{'island':false,'direct':true},'rules':[]");
    assert_string_equal(buffer_text(&scene->canonical), buffer_text(&expected));
    buffer_free(&expected);
    scene_release(scene);
}

TEST(case_padding_and_quoted_numbers_give_the_same_scene) {
    Scene *plain = scene_from_keys(RULE("'victim':'cat','threat':'dog','in_boat':false"));
    Buffer file =
        with_double_quotes("{'$schema':'x',' Rules':[{'Threat':[' DOG'],'victim ':'Cat',"
                           "'IN_BOAT':'False'}],'FORMAT':'1','Kind':' Crossing ','id':'Test',"
                           "'Boat':{'Seats':2.0},'cast':[{'Role':'CAT '},{'role':'dog'}]}");
    Scene *odd = scene_from_file(buffer_bytes(&file));
    assert_string_equal(buffer_text(&odd->canonical), buffer_text(&plain->canonical));
    buffer_free(&file);
    scene_release(plain);
    scene_release(odd);
}

TEST(each_error_is_reported_once_with_its_path) {
    static const char *const rows[][2] = {
        {ROLE("'count':0"),
         "f.json: cast[1].count: found 0, expected a whole number from 1 to 1000\n"},
        {ROLE("'cuont':2"), "cast[1].cuont: found an unknown key; did you mean \"count\"?"},
        {ROLE("'pace':2,' PACE':2"), "found this key repeated"},
        {ROLE("'$schema':'a','$schema':'b'"), "found this key repeated"},
        {ROLE("'rows':1"), "cast[1].rows: found 1, expected true or false"},
        {ROLE("'shape':'egg'"), "found \"egg\", expected \"cube\", \"sphere\", \"cone\","},
        {ROLE("'colour':'red'"), "cast[1].colour: found \"red\", expected a colour"},
        {ROLE("'size':9"), "found 9, expected a number from 0.5 to 1.25"},
        {ROLE("'label':[]"), "found a list of 0, expected text"},
        {ROLE("'label':'\\u001b[2J'"), "found \"\uFFFD[2J\", expected text without control"},
        {ROLE("'features':['hat','wig']"), "cast[1].features[1]: found \"wig\""},
        {ROLE("'features':{'on':'hat'}"), "cast[1].features: found an object, expected a list"},
        {"'cast':[{'role':'cat'},{'role':'CAT'}]," BOAT, "a name that no earlier role has"},
        {"'cast':[{'role':'\\u200b'}]," BOAT, "expected a name that is not blank"},
        {"'cast':[{}]," BOAT, "cast[0].role: found nothing"},
        {"'cast':['cat']," BOAT, "cast[0]: found \"cat\", expected an object"},
        {"'cast':[]," BOAT, "cast: found a list of 0, expected a list in [ ] of 1 to 64"},
        {CAST "'boat':null", "boat: found null, expected a boat"},
        {CAST "'boat':{'seats':2,'min_crew':3}", "boat.min_crew: found 3"},
        {CAST BOAT ",'time_limit':0", "time_limit: found 0"},
        {CAST BOAT ",'river':true", "river: found true, expected an object"},
        {RULE("'victim':'cow','threat':'dog'"), "found \"cow\", expected \"cat\" or \"dog\""},
        {RULE("'victim':'cat','threat':['dog','cat']"), "rules[0].threat[1]: found \"cat\""},
        {RULE("'victim':'cat'"), "rules[0]: found neither of"},
        {RULE("'victim':'cat','threat':'dog','outnumbered_by':'dog'"), "found both of"},
        {RULE("'victim':[],'threat':'dog'"), "expected a role, or a list of roles"},
        {RULE("'victim':'cat','outnumbered_by':'dog','unless':'dog'"), "goes with \"threat\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *errors = errors_in(crossing_file(rows[i][0]), SCENE_FROM_AUTHOR);
        assert_contains(errors, rows[i][1]);
        assert_string_equal(strchr(errors, '\n'), "\n");
    }
}

TEST(format_kind_and_id_are_checked) {
    static const char *const rows[][2] = {
        {"[]", "expected a scene"},
        {"{'format':2,'kind':'new'}", "needs a newer Ferry"},
        {"{'kind':'crossing'}", "format: found nothing, expected 1"},
        {"{'format':1,'kind':'crosing'}", "kind: found \"crosing\", expected \"crossing\""},
        {"{'format':1,'kind':'crossing'}", "id: found nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *errors = errors_in(with_double_quotes(rows[i][0]), SCENE_FROM_AUTHOR);
        assert_contains(errors, rows[i][1]);
    }
}

TEST(reading_stops_once_there_are_too_many_errors_to_show) {
    Buffer keys = {0};
    buffer_append_text(&keys, CAST BOAT ",'rules':[{'threat':'dog','victim':[");
    for (int i = 0; i < 5000; i++) buffer_append_text(&keys, "1,");
    buffer_append_text(&keys, "]}]");
    Buffer file = crossing_file(buffer_text(&keys)), next = crossing_file(ROLE("'cuont':2"));
    ErrorList errors = {0};
    assert_null(scene_parse(buffer_bytes(&file), SCENE_FROM_AUTHOR, &errors));
    assert_contains(buffer_text(&errors.lines), "there are more faults");
    assert_in_range(errors.count, MAX_LISTED_ERRORS + 1, MAX_LISTED_ERRORS + 10);
    /* With a full error list the file is not checked completely, so it must not be accepted. */
    assert_null(scene_parse(buffer_bytes(&next), SCENE_FROM_AUTHOR, &errors));
    Buffer *buffers[] = {&keys, &file, &next, &errors.lines};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}

TEST(a_newer_servers_keys_and_features_are_skipped) {
    const char *keys =
        ROLE("'mood':1,'shape':'egg','features':['wig']") ",'weather':{},'setting':'moon'";
    assert_string_equal(errors_in(crossing_file(keys), SCENE_FROM_SERVER), "");
}

TEST(shipped_scenes_are_playable_and_round_trip) {
    Catalog catalog;
    Error err;
    assert_true(catalog_load_shipped(&catalog, &err));
    assert_string_equal(catalog.scenes.items[0]->id, DEFAULT_SCENE);
    for (size_t i = 0; i < catalog.scenes.count; i++) {
        Scene *scene = catalog.scenes.items[i];
        assert_true(scene->kind->check_playable(scene->spec, &err));
        assert_ptr_equal(catalog_open(&catalog, bytes_of_text(scene->id), &err), scene);
        scene_release(scene);
        assert_round_trips(scene);
    }
    assert_null(catalog_open(&catalog, bytes_of_text("Priest and devils"), &err));
    assert_contains(err.message, "Did you mean \"" DEFAULT_SCENE "\"?");
    catalog_free(&catalog);
}

TEST(rounded_numbers_and_long_labels_round_trip) {
    static const char *const rows[] = {
        ROLE("'size':0.555") ",'time_limit':0.02",
        ROLE("'weight':0") ",'time_limit':33.333,'title':' a\\n\\'b\\\\ '",
        ROLE("'label':'sixty-four-bytes-sixty-four-bytes-sixty-four-bytes-sixty-four-xs'"),
        RULE("'victim':'cat','threat':'dog'") ",'river':{'direct':false}",
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Scene *scene = scene_from_keys(rows[i]);
        assert_round_trips(scene);
        scene_release(scene);
    }
}

TEST(unusual_role_names_round_trip) {
    /* Characters that fold, expand, reorder, compose or vanish. */
    static const int32_t odd[] = {
        'a',    'I',    ' ',    0xA8,   0xAD,   0xDF,   0x130,  0x149,  0x1F0,  0x301,  0x307,
        0x316,  0x323,  0x344,  0x345,  0x34F,  0x37A,  0x390,  0x3A3,  0x3D2,  0xF73,  0x1100,
        0x1161, 0x11A7, 0x11A8, 0x13A0, 0x1E9E, 0x1F88, 0x1FB7, 0x200D, 0x2121, 0x2800, 0x3131,
        0x314F, 0x3164, 0x33C6, 0xAB70, 0xAC00, 0xFB01, 0xFF76, 0xFF9E, 0xFFFF, 0x1D400};
    uint64_t seed = 1;
    size_t accepted = 0;
    for (int round = 0; round < 1500; round++) {
        Buffer name = {0}, keys = {0};
        for (uint32_t count = 1 + random_below(&seed, 4); count > 0; count--)
            utf8_append(&name, odd[random_below(&seed, COUNT_OF(odd))]);
        buffer_printf(&keys,
                      "'cast':[{'role':'%s'},{'role':'dog'}]," BOAT
                      ",'rules':[{'victim':'%s','threat':'dog'}]",
                      buffer_text(&name), buffer_text(&name));
        const char *errors = errors_in(crossing_file(buffer_text(&keys)), SCENE_FROM_AUTHOR);
        if (*errors) {
            assert_contains(errors, "not blank");
        } else {
            Scene *scene = scene_from_keys(buffer_text(&keys));
            assert_round_trips(scene);
            scene_release(scene);
            accepted++;
        }
        buffer_free(&name);
        buffer_free(&keys);
    }
    assert_true(accepted > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_written_out),
        cmocka_unit_test(case_padding_and_quoted_numbers_give_the_same_scene),
        cmocka_unit_test(each_error_is_reported_once_with_its_path),
        cmocka_unit_test(format_kind_and_id_are_checked),
        cmocka_unit_test(reading_stops_once_there_are_too_many_errors_to_show),
        cmocka_unit_test(a_newer_servers_keys_and_features_are_skipped),
        cmocka_unit_test(shipped_scenes_are_playable_and_round_trip),
        cmocka_unit_test(rounded_numbers_and_long_labels_round_trip),
        cmocka_unit_test(unusual_role_names_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
