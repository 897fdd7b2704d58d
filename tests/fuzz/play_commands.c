/* Fuzzes the input of `ferryctl play`, as JSON lines or text, against a real server. In JSON it
 * must print only JSON, and answer each line once. */
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/target.h"
#include "tests/fuzz/support/terminal.h"

/* Returns the number of answers. */
static size_t read_events(const char *text) {
    size_t answers = 0;
    for (const char *end = NULL; *text; text = end + 1) {
        cJSON *line = cJSON_ParseWithOpts(text, &end, false);
        assert_true(line && *end == '\n');
        const char *event = text_at(line, "event");
        answers += strcmp(event, "ok") == 0 || strcmp(event, "refused") == 0;
        cJSON_Delete(line);
    }
    return answers;
}

/* Returns false unless the text is plain ASCII with no `quit`, so that every line is answered. */
static bool count_lines(Bytes text, size_t *count) {
    bool is_blank = true;
    *count = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t letter = text.data[i];
        if (letter != '\n' && (letter < ' ' || letter > '~' || strchr("qQ\\", letter)))
            return false;
        *count += is_blank && letter > ' ';
        is_blank = letter == '\n' || (is_blank && letter == ' ');
    }
    return true;
}

static void run(Bytes input) {
    if (input.size < HEADER_SIZE) return;
    Buffer printed = {0}, transcript = {0};
    bool succeeded = terminal_play(input, &printed, &transcript);
    if (input.data[1] & AS_JSON) {
        size_t answers = read_events(buffer_text(&printed)), lines;
        if (succeeded && count_lines(bytes_after(input, HEADER_SIZE), &lines))
            assert_int_equal(answers, lines);
    }
    buffer_free(&printed);
    buffer_free(&transcript);
}

static void seeds(void) {
    terminal_visit_examples(add_seed);
    add_seed((Bytes){(const uint8_t *)"\0@\xFF\xFEw\0h\0o\0\r\0\n\0l\0", 16});
}

FUZZ_TARGET(play_commands, .run = run, .seeds = seeds, .mutate = mutate_lines, .max_size = 1024,
            .quick_runs = 300)
