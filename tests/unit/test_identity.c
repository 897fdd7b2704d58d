#include "client/core/identity.h"
#include "common/net/transport.h"
#include "tests/unit/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char folder[] = "/tmp/ferry-identity-XXXXXX";
static Profile profile;
static const Fingerprint server = {"0000-0000-0000-0000-0000-0000-0000-0000"};

static Name name_of(const char *text) {
    Name name;
    assert_true(name_parse(bytes_of_text(text), "", &name, &(Error){0}));
    return name;
}

static bool has_key(const Identity *identity, unsigned number) {
    KeyPair keys;
    assert_true(profile_read_key(&profile, number, &keys, &(Error){0}));
    return keys_equal(&identity->keys.public_key, &keys.public_key);
}

static bool connect_as(Identity *identity, IdentityDef def, uint8_t features, Error *err) {
    Name name = name_of("Ann");
    identity_init(identity, def, &profile, &name);
    return identity_on_handshake(identity, &server, features, err);
}

static void enter(Identity *identity, const char *room, bool is_owner) {
    Name name = name_of(room);
    Error err;
    assert_true(identity_choose_for_room(identity, &name, &err));
    assert_true(identity_remember_room(identity, is_owner, &err));
}

TEST(a_question_that_needs_its_key_says_that_an_earlier_server_is_too_old) {
    Identity identity;
    Error err;
    IdentityDef def = {.is_question = true, .key_number = 2};
    assert_false(connect_as(&identity, def, 0, &err));
    assert_string_equal(err.reason, "version");
    assert_true(identity_on_handshake(&identity, &server, FEATURE_SHARED_KEYS, &err));
    assert_true(has_key(&identity, 2));
    identity_free(&identity);
}

TEST(on_an_earlier_server_the_key_that_last_owned_a_room_is_preferred) {
    Identity first, second;
    Error err;
    assert_true(connect_as(&first, (IdentityDef){0}, 0, &err));
    enter(&first, "reused", true);
    enter(&first, "elsewhere", true);
    assert_true(connect_as(&second, (IdentityDef){0}, 0, &err));
    enter(&second, "reused", true);
    enter(&first, "reused", false);
    assert_true(has_key(&first, 1) && has_key(&second, 2));
    identity_free(&second);
    uint32_t run = first.run;
    enter(&first, "reused", true);
    assert_true(has_key(&first, 2));
    assert_int_not_equal(first.run, run);
    identity_free(&first);
}

static void play_alone(Identity *identity) {
    Error err;
    assert_true(identity_choose_for_room(identity, NULL, &err));
    assert_true(identity_remember_room(identity, true, &err));
}

TEST(a_program_that_plays_alone_again_keeps_its_key) {
    Identity first, second;
    Error err;
    assert_true(connect_as(&first, (IdentityDef){0}, FEATURE_SHARED_KEYS, &err));
    assert_true(connect_as(&second, (IdentityDef){0}, FEATURE_SHARED_KEYS, &err));
    play_alone(&first);
    play_alone(&second);
    assert_true(has_key(&first, 1) && has_key(&second, 2));
    identity_free(&first);
    identity_leave_room(&second);
    play_alone(&second);
    assert_true(has_key(&second, 2));
    identity_free(&second);
}

TEST(a_preferred_key_is_for_the_first_room_and_only_if_it_is_free) {
    Identity reloaded, copy;
    Error err;
    IdentityDef def = {.preferred_key = 2};
    assert_true(connect_as(&reloaded, def, FEATURE_SHARED_KEYS, &err));
    assert_true(connect_as(&copy, def, FEATURE_SHARED_KEYS, &err));
    enter(&reloaded, "tabs", false);
    enter(&copy, "tabs", false);
    assert_int_equal(identity_key_number(&reloaded), 2);
    assert_int_equal(identity_key_number(&copy), 1);
    enter(&reloaded, "later", false);
    assert_true(has_key(&reloaded, 1));
    identity_free(&reloaded);
    identity_free(&copy);
}

TEST(a_server_can_send_a_client_to_a_free_key_only_once_for_each_join) {
    Identity identity;
    Error err;
    Name room = name_of("class");
    assert_true(connect_as(&identity, (IdentityDef){0}, FEATURE_SHARED_KEYS, &err));
    assert_true(identity_choose_for_room(&identity, &room, &err));
    assert_false(has_key(&identity, 2));
    Message join = {.type = MSG_JOIN}, use_key = {MSG_USE_KEY, .use_key = {"class", 1}};
    identity_complete_join(&identity, &join);
    assert_int_equal(join.join.free_keys, 1);
    assert_false(identity_expects_key(&identity, &(Message){.use_key = {"class", 2}}));
    assert_false(identity_expects_key(&identity, &(Message){.use_key = {"earlier", 1}}));
    assert_true(identity_expects_key(&identity, &use_key));
    assert_true(identity_use_key(&identity, &use_key, &err) && has_key(&identity, 2));
    identity_complete_join(&identity, &join);
    assert_int_equal(join.join.other_keys.size, 0);
    assert_false(identity_expects_key(&identity, &use_key));
    identity_free(&identity);
}

static int make_profile(void **unused) {
    (void)unused;
    Error err;
    return !(net_init(&err) && mkdtemp(folder) && profile_open(&profile, folder, &err));
}

static int remove_profile(void **unused) {
    (void)unused;
    static const char *const parts[] = {"keys", "servers", "visits"};
    char path[256];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Buffer names = {0};
        profile_list_folder(&profile, parts[i], &names, &(Error){0});
        for (size_t at = 0; at < names.size; at += strlen(buffer_text(&names) + at) + 1) {
            snprintf(path, sizeof path, "%s/%s/%s", folder, parts[i], buffer_text(&names) + at);
            remove(path);
        }
        snprintf(path, sizeof path, "%s/%s", folder, parts[i]);
        remove(path);
        buffer_free(&names);
    }
    profile_close(&profile);
    return remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_question_that_needs_its_key_says_that_an_earlier_server_is_too_old),
        cmocka_unit_test(on_an_earlier_server_the_key_that_last_owned_a_room_is_preferred),
        cmocka_unit_test(a_server_can_send_a_client_to_a_free_key_only_once_for_each_join),
        cmocka_unit_test(a_program_that_plays_alone_again_keeps_its_key),
        cmocka_unit_test(a_preferred_key_is_for_the_first_room_and_only_if_it_is_free),
    };
    return cmocka_run_group_tests(tests, make_profile, remove_profile);
}
