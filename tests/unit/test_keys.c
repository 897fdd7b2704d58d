/* The handshake and the cipher against their vectors, and keys on disk. */
#include "common/base/file.h"
#include "common/net/secure_link.h"
#include "common/os/private_value.h"
#include "tests/unit/support/check.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static KeyPair keys_at(const cJSON *vector, const char *key) {
    return key_pair_from_secret(hex(text_at(vector, key)).data);
}

static void run_handshake(const cJSON *vector, Cipher *ciphers) {
    KeyPair own[] = {keys_at(vector, "client_secret"), keys_at(vector, "server_secret")};
    KeyPair ephemeral[] = {keys_at(vector, "client_ephemeral_secret"),
                           keys_at(vector, "server_ephemeral_secret")};
    Handshake ends[2];
    for (int i = 0; i < 2; i++)
        noise_init(&ends[i], i == 0, hex(text_at(vector, "prologue")), &own[i], &ephemeral[i]);
    for (int turn = 0; turn < NOISE_MESSAGE_COUNT; turn++) {
        Bytes expected = hex(cJSON_GetArrayItem(item_at(vector, "messages"), turn)->valuestring);
        Buffer message = {0};
        assert_false(noise_write(&ends[1 - turn % 2], &message));
        assert_true(noise_write(&ends[turn % 2], &message));
        assert_bytes_equal(buffer_bytes(&message), expected);
        assert_true(noise_read(&ends[1 - turn % 2], expected));
        buffer_free(&message);
    }
    Fingerprint seen = key_fingerprint(&ends[0].remote);
    assert_string_equal(seen.text, text_at(vector, "server_fingerprint"));
    assert_true(keys_equal(&ends[1].remote, &own[0].public_key));
    for (int i = 0; i < 2; i++) noise_split(&ends[i], &ciphers[i].sending, &ciphers[i].receiving);
}

TEST(the_handshake_and_packets_match_their_vectors) {
    cJSON *vectors = source_json("protocol/vectors.json");
    Cipher ciphers[2] = {0};
    run_handshake(item_at(vectors, "handshake"), ciphers);
    const cJSON *vector;
    cJSON_ArrayForEach(vector, item_at(item_at(vectors, "handshake"), "packets")) {
        int from = strcmp(text_at(vector, "from"), "server") == 0;
        Channel channel = (Channel)uint_at(vector, "channel");
        Bytes plain = hex(text_at(vector, "plaintext")), packet = hex(text_at(vector, "packet"));
        uint8_t out[MAX_PACKET];
        assert_int_equal(ciphers[from].sent[channel], uint_at(vector, "counter"));
        size_t size = cipher_seal(&ciphers[from], channel, plain, out);
        assert_bytes_equal(((Bytes){out, size}), packet);
        assert_true(cipher_open(&ciphers[1 - from], channel, packet, out, &size));
        assert_bytes_equal(((Bytes){out, size}), plain);
    }
    cJSON_Delete(vectors);
}

TEST(fingerprints_are_read_as_people_paste_them) {
    Fingerprint read;
    assert_true(fingerprint_parse("67CA 2FFD:6fe9efab-3d76-e37c-3499-0a5a", &read));
    assert_string_equal(read.text, "67ca-2ffd-6fe9-efab-3d76-e37c-3499-0a5a");
    assert_false(fingerprint_parse("67ca-2ffd", &read));
    assert_false(fingerprint_parse("67ca-2ffd-6fe9-efab-3d76-e37c-3499-0a5a-00", &read));
    assert_false(fingerprint_parse("z7ca-2ffd-6fe9-efab-3d76-e37c-3499-0a5a", &read));
}

static char folder[32], path[64];

static int make_folder(void **unused) {
    (void)unused;
    strcpy(folder, "keys-XXXXXX");
    if (!mkdtemp(folder)) return 1;
    snprintf(path, sizeof path, "%s/key", folder);
    return 0;
}

/* Fails if a temporary file was left behind. */
static int remove_folder(void **unused) {
    (void)unused;
    return unlink(path) || rmdir(folder);
}

TEST(a_key_file_is_private_and_is_made_once) {
    KeyPair first, second;
    Error err;
    struct stat status;
    umask(0);
    assert_true(key_pair_from_file(path, &first, &err));
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_true(private_file_write(path, bytes_of_text("a rival's"), KEEP_OLD, &err));
    assert_true(key_pair_from_file(path, &second, &err));
    assert_memory_equal(&first, &second, sizeof first);
}

static char syncs[64];
static bool syncs_fail;

/* Replaces libc's fsync, to record what is synced and whether the key file exists by then. */
int fsync(int fd) {
    struct stat status;
    size_t used = strlen(syncs);
    snprintf(syncs + used, sizeof syncs - used, "%s %s;",
             fstat(fd, &status) == 0 && S_ISDIR(status.st_mode) ? "folder" : "file",
             file_exists(path) ? "after" : "before");
    errno = EIO;
    return syncs_fail ? -1 : 0;
}

TEST(a_key_file_is_synced_before_it_is_named_and_its_folder_after) {
    KeyPair keys;
    Error err;
    syncs[0] = 0;
    assert_true(key_pair_from_file(path, &keys, &err));
    assert_string_equal(syncs, "file before;folder after;");
}

TEST(a_write_that_fails_leaves_the_old_file_whole) {
    Error err;
    char value[8];
    assert_true(private_value_write(path, "pin 1", "old", REPLACE_OLD, &err));
    syncs_fail = true;
    bool written = private_value_write(path, "pin 1", "new", REPLACE_OLD, &err);
    syncs_fail = false;
    assert_false(written);
    assert_true(private_value_read(path, "pin 1", value, sizeof value, &err));
    assert_string_equal(value, "old");
}

#define DIGITS "0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"

TEST(a_key_file_may_have_a_bom_crlf_and_spaces) {
    KeyPair keys;
    Error err;
    Bytes edited = bytes_of_text("\uFEFFferry-key 1\r\n  AB" DIGITS "\r\n\r\n");
    assert_true(private_file_write(path, edited, REPLACE_OLD, &err));
    assert_true(key_pair_from_file(path, &keys, &err));
    assert_memory_equal(keys.secret, hex("ab" DIGITS).data, KEY_SIZE);
}

TEST(a_damaged_key_file_is_reported_and_not_changed) {
    static const char *const files[] = {"",
                                        "ferry-key 1\n",
                                        "ferry-key 1\n" DIGITS,
                                        "ferry-key 1\n0000" DIGITS,
                                        "ferry-key 1\nzz" DIGITS,
                                        "ferry-key 2\n00" DIGITS,
                                        "\xff\xff"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        KeyPair keys;
        Error err;
        Buffer after = {0};
        assert_true(private_file_write(path, bytes_of_text(files[i]), REPLACE_OLD, &err));
        assert_false(key_pair_from_file(path, &keys, &err));
        assert_contains(err.message, "/key is damaged");
        assert_true(file_read(path, 4096, &after, &err));
        assert_string_equal(buffer_text(&after), files[i]);
        buffer_free(&after);
    }
}

TEST(a_key_file_in_unmarked_utf16_is_refused_with_advice) {
    for (int is_big_endian = 0; is_big_endian <= 1; is_big_endian++) {
        KeyPair keys;
        Error err;
        Buffer saved = {0}, after = {0};
        for (const char *at = "ferry-key 1\r\nab" DIGITS "\r\n"; *at; at++) {
            uint8_t unit[2] = {0};
            unit[is_big_endian] = (uint8_t)*at;
            buffer_append(&saved, (Bytes){unit, sizeof unit});
        }
        assert_true(private_file_write(path, buffer_bytes(&saved), REPLACE_OLD, &err));
        assert_false(key_pair_from_file(path, &keys, &err));
        assert_contains(err.message, "/key: found zero bytes, as in UTF-32 or in UTF-16 without a "
                                     "byte-order mark, expected text saved as UTF-8");
        assert_true(file_read(path, 4096, &after, &err));
        assert_bytes_equal(buffer_bytes(&after), buffer_bytes(&saved));
        buffer_free(&saved);
        buffer_free(&after);
    }
}

#define FOLDER_TEST(name) cmocka_unit_test_setup_teardown(name, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_handshake_and_packets_match_their_vectors),
        cmocka_unit_test(fingerprints_are_read_as_people_paste_them),
        FOLDER_TEST(a_key_file_is_private_and_is_made_once),
        FOLDER_TEST(a_key_file_is_synced_before_it_is_named_and_its_folder_after),
        FOLDER_TEST(a_write_that_fails_leaves_the_old_file_whole),
        FOLDER_TEST(a_key_file_may_have_a_bom_crlf_and_spaces),
        FOLDER_TEST(a_damaged_key_file_is_reported_and_not_changed),
        FOLDER_TEST(a_key_file_in_unmarked_utf16_is_refused_with_advice),
    };
    Error err;
    return net_init(&err) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
