/* A scanner checks the syntax, reports errors with their line and column, and overwrites comments
 * and trailing commas with spaces. cJSON then builds the tree from the plain JSON that is left. */
#include "common/json/parse.h"

#include "common/text/encoding.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER = 60, MAX_QUOTED = 24 };

static const char DIGITS[] = "0123456789";
static const char WORD_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-.";

typedef struct {
    char *start, *at, *end;
    ErrorList *errors;
    char *last_text, *last_text_end;     /* the latest text in quotes, without them */
    size_t lines_before, columns_before; /* of `start`, if that is not where the file starts */
} Scanner;

/* Punctuation that word processors and input methods type in place of JSON's own. */
typedef struct {
    int32_t character;
    char plain;
    const char *name;
} LookAlike;

static const LookAlike look_alikes[] = {
    {0x201C, '"', "a curly quote"},
    {0x201D, '"', "a curly quote"},
    {0x201E, '"', "a curly quote"},
    {0x2018, '"', "a curly quote"},
    {0x2019, '"', "a curly quote"},
    {0x00AB, '"', "an angle quote"},
    {0x300C, '"', "a corner bracket"},
    {0xFF02, '"', "a full-width quote"},
    {0xFF0C, ',', "a full-width comma"},
    {0x3001, ',', "an ideographic comma"},
    {0xFF1A, ':', "a full-width colon"},
    {0x3002, '.', "an ideographic full stop"},
    {0x3010, '[', "a full-width bracket"},
    {0x3011, ']', "a full-width bracket"},
    {0x2212, '-', "a typographic minus sign"},
    {0x2013, '-', "a dash"},
    {0x2014, '-', "a dash"},
    {0x3000, ' ', "a full-width space"},
};

/* Returns one with no name if the character resembles none of JSON's. */
static LookAlike find_look_alike(int32_t character) {
    enum { FIRST_FULL_WIDTH = 0xFF01, LAST_FULL_WIDTH = 0xFF5E };
    for (size_t i = 0; i < COUNT_OF(look_alikes); i++)
        if (look_alikes[i].character == character) return look_alikes[i];
    if (character < FIRST_FULL_WIDTH || character > LAST_FULL_WIDTH) return (LookAlike){0};
    return (LookAlike){character, (char)('!' + character - FIRST_FULL_WIDTH),
                       "a full-width character"};
}

/* Overwrites the continuation bytes of a character in a comment, so that they count as no column.
 * cJSON skips it as white space. */
static const char NO_COLUMN = '\1';

static bool continues_character(uint8_t byte) {
    return (byte & 0xC0) == 0x80;
}

static bool ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* Moves `start` up to `at`, and counts the lines and columns between them. */
static void count_position(Scanner *scanner) {
    for (const char *c = scanner->start; c < scanner->at; c++) {
        bool begins_character = !continues_character((uint8_t)*c) && *c != NO_COLUMN;
        scanner->lines_before += ends_line(c);
        scanner->columns_before = ends_line(c) ? 0 : scanner->columns_before + begins_character;
    }
    scanner->start = scanner->at;
}

static void format_position(const Scanner *scanner, char *place, size_t capacity) {
    Scanner here = *scanner;
    count_position(&here);
    snprintf(place, capacity, "line %zu, column %zu", here.lines_before + 1,
             here.columns_before + 1);
}

static bool fail_found(const Scanner *scanner, const char *found, const char *expected) {
    char place[64];
    format_position(scanner, place, sizeof place);
    error_list_add(scanner->errors, place, "found %s, expected %s", found, expected);
    return false;
}

static bool fail_look_alike(const Scanner *scanner, LookAlike typed, const char *expected) {
    Buffer found = {0}, advice = {0};
    buffer_printf(&found, "%s '", typed.name);
    utf8_append(&found, typed.character);
    buffer_append_byte(&found, '\'');
    buffer_printf(&advice, "%s; JSON uses the plain ASCII '%c'", expected, typed.plain);
    fail_found(scanner, buffer_text(&found), buffer_text(&advice));
    buffer_free(&found);
    buffer_free(&advice);
    return false;
}

/* Returns the first curly double quote in the latest text that is not one of a pair, or NULL. */
static char *find_unpaired_quote(const Scanner *scanner) {
    char *opened = NULL;
    for (char *at = scanner->last_text; at < scanner->last_text_end; at++) {
        bool opens = strncmp(at, "“", strlen("“")) == 0,
             closes = strncmp(at, "”", strlen("”")) == 0;
        if (closes && !opened) return at;
        if (opens && opened) return opened;
        if (opens || closes) opened = opens ? at : NULL;
    }
    return opened;
}

static bool fail_here(const Scanner *scanner, const char *expected) {
    /* Text that was closed with a curly quote runs on to the next plain quote or to the end of its
     * line, so the error appears there. */
    Scanner cause = *scanner;
    cause.at = scanner->last_text && scanner->at <= scanner->last_text_end + 1
                   ? find_unpaired_quote(scanner)
                   : NULL;
    if (cause.at) {
        Bytes quote = {(const uint8_t *)cause.at, strlen("”")};
        return fail_look_alike(&cause, find_look_alike(utf8_next(&quote)), "a closing \"");
    }
    if (scanner->at >= scanner->end) return fail_found(scanner, "the end of the text", expected);
    if (*scanner->at == '\n' || *scanner->at == '\r')
        return fail_found(scanner, "the end of the line", expected);
    Bytes all = {(const uint8_t *)scanner->at, (size_t)(scanner->end - scanner->at)}, rest = all;
    int32_t character = utf8_next(&rest);
    LookAlike typed = find_look_alike(character);
    if (typed.name) return fail_look_alike(scanner, typed, expected);
    size_t size = strspn(scanner->at, WORD_CHARACTERS);
    if (size == 0) size = all.size - rest.size;
    if (size > MAX_QUOTED) size = MAX_QUOTED;
    char found[64];
    if (text_is_visible((Bytes){all.data, size}))
        snprintf(found, sizeof found, "'%.*s'", (int)size, scanner->at);
    else
        snprintf(found, sizeof found, "the character U+%04X", (unsigned)character);
    return fail_found(scanner, found, expected);
}

static void blank_out(Scanner *scanner, size_t size) {
    for (; size > 0; size--, scanner->at++) {
        uint8_t byte = (uint8_t)*scanner->at;
        if (byte != '\n' && byte != '\r')
            *scanner->at = (char)(continues_character(byte) ? NO_COLUMN : ' ');
    }
}

static bool fail_open_comment(const Scanner *scanner) {
    return fail_found(scanner, "a comment that never ends", "*/ to close it");
}

static bool skip_space(Scanner *scanner) {
    for (;;) {
        scanner->at += strspn(scanner->at, " \t\r\n");
        if (strncmp(scanner->at, "//", 2) == 0 || *scanner->at == '#') {
            blank_out(scanner, strcspn(scanner->at, "\r\n"));
        } else if (strncmp(scanner->at, "/*", 2) == 0) {
            const char *close = strstr(scanner->at + 2, "*/");
            if (!close) return fail_open_comment(scanner);
            blank_out(scanner, (size_t)(close + 2 - scanner->at));
        } else {
            return true;
        }
    }
}

/* Returns the value of a \uXXXX escape, or -1. */
static long escaped_unit(const char *at) {
    if (strncmp(at, "\\u", 2) != 0) return -1;
    char digits[5] = {0};
    strncpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static bool scan_escape(Scanner *scanner) {
    if (scanner->at[1] && strchr("\"\\/bfnrt", scanner->at[1])) {
        scanner->at += 2;
        return true;
    }
    long unit = escaped_unit(scanner->at);
    if (unit < 0)
        return fail_found(scanner, "a lone backslash", "an escape such as \\\\ or \\u00e9");
    bool is_surrogate = unit >> 11 == 0x1B;
    bool is_pair = unit >> 10 == 0x36 && escaped_unit(scanner->at + 6) / 0x400 == 0x37;
    if (unit == 0 || (is_surrogate && !is_pair))
        return fail_found(scanner, "an escape that names no character", "Unicode text");
    scanner->at += is_pair ? 12 : 6;
    return true;
}

static bool scan_string(Scanner *scanner) {
    for (scanner->last_text = ++scanner->at; *scanner->at != '"';) {
        scanner->last_text_end = scanner->at;
        if ((uint8_t)*scanner->at < ' ' && *scanner->at != '\t')
            return fail_here(scanner, "a closing \"");
        if (*scanner->at != '\\')
            scanner->at++;
        else if (!scan_escape(scanner))
            return false;
    }
    scanner->last_text_end = scanner->at++;
    return true;
}

static bool is_number(const char *word, size_t size) {
    const char *at = word + (*word == '-');
    size_t digits = strspn(at, DIGITS);
    at += digits;
    if (digits > 0 && *at == '.') at += 1 + (digits = strspn(at + 1, DIGITS));
    if (digits > 0 && (*at == 'e' || *at == 'E')) {
        at += 1 + (at[1] == '+' || at[1] == '-');
        at += digits = strspn(at, DIGITS);
    }
    return digits > 0 && at == word + size && size <= MAX_NUMBER;
}

static bool scan_word(Scanner *scanner) {
    static const char *const literals[] = {"true", "false", "null"};
    Bytes word = {(const uint8_t *)scanner->at, strspn(scanner->at, WORD_CHARACTERS)};
    bool valid = is_number(scanner->at, word.size);
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        valid = valid || bytes_equal(word, bytes_of_text(literals[i]));
    if (!valid)
        return fail_here(scanner, "a value: a number, text in \"quotes\", true, false, [ or {");
    scanner->at += word.size;
    return true;
}

static bool scan_key(Scanner *scanner) {
    if (*scanner->at != '"') return fail_here(scanner, "a key in \"quotes\" or }");
    if (!scan_string(scanner) || !skip_space(scanner)) return false;
    if (*scanner->at != ':') return fail_here(scanner, "a colon");
    scanner->at++;
    return true;
}

static bool scan_value(Scanner *scanner, int depth) {
    if (!skip_space(scanner)) return false;
    if (*scanner->at == '"') return scan_string(scanner);
    bool is_object = *scanner->at == '{';
    if (!is_object && *scanner->at != '[') return scan_word(scanner);
    if (depth == MAX_JSON_DEPTH)
        return fail_found(scanner, "lists and objects nested too deep", "at most 32 levels");

    char close = is_object ? '}' : ']';
    scanner->at++;
    if (!skip_space(scanner)) return false;
    while (*scanner->at != close) {
        if (is_object && !scan_key(scanner)) return false;
        if (!scan_value(scanner, depth + 1) || !skip_space(scanner)) return false;
        if (*scanner->at == close) break;
        if (*scanner->at != ',')
            return fail_here(scanner, is_object ? "a comma or }" : "a comma or ]");
        char *comma = scanner->at++;
        if (!skip_space(scanner)) return false;
        if (*scanner->at == close) *comma = ' ';
    }
    scanner->at++;
    return true;
}

/* Scans one value and builds its tree.
 *
 * cJSON documents its parser as thread-safe provided that nobody calls cJSON_GetErrorPtr, and Ferry
 * never does. A lock here would make the tick wait while a worker parses a large upload. cJSON
 * reads numbers in the C locale, because no Ferry program sets LC_NUMERIC. */
static cJSON *parse_value(Scanner *scanner) {
    const char *begin = scanner->at;
    if (!scan_value(scanner, 0)) return NULL;
    cJSON *tree = cJSON_ParseWithLength(begin, (size_t)(scanner->at - begin));
    if (!tree) error_list_add(scanner->errors, NULL, "there is not enough memory to read it");
    return tree;
}

static bool fail_encoding(Scanner *scanner, EncodingResult decoded) {
    scanner->at = scanner->end;
    return fail_found(
        scanner, decoded == ENCODING_INVALID ? "bytes that are not Unicode" : UNSUPPORTED_ENCODING,
        "text saved as UTF-8");
}

/* Decodes the file into `text`, and moves the scanner to the first value. */
static bool start_scanning(Scanner *scanner, Bytes file, Buffer *text, ErrorList *errors) {
    EncodingResult decoded = encoding_decode(file, text);
    size_t size = text->size;
    buffer_append_byte(text, 0); /* so that text->data is not NULL for an empty file */
    if (text->failed) {
        error_list_add(errors, NULL, "there is not enough memory to read it");
        return false;
    }
    char *start = (char *)text->data;
    *scanner = (Scanner){start, start, start + size, .errors = errors};
    return decoded == ENCODING_OK ? skip_space(scanner) : fail_encoding(scanner, decoded);
}

static bool scan_end(Scanner *scanner) {
    return skip_space(scanner) &&
           (scanner->at == scanner->end || fail_here(scanner, "nothing more after the value"));
}

cJSON *json_parse(Bytes file, ErrorList *errors) {
    Buffer text = {0};
    Scanner scanner;
    cJSON *tree = start_scanning(&scanner, file, &text, errors) ? parse_value(&scanner) : NULL;
    if (tree && !scan_end(&scanner)) {
        cJSON_Delete(tree);
        tree = NULL;
    }
    buffer_free(&text);
    return tree;
}

/* ---- A series of values, which is scanned through a window that moves along the file ---- */

/* The window reaches this far beyond the scanner, unless the file ends first. The extra part holds
 * whatever an error message quotes. */
enum { LOOKAHEAD = MAX_SERIES_VALUE + 1024 };

typedef struct {
    Scanner scanner;
    TextReader *reader;
    Buffer window;
} Series;

static bool needs_text(const Series *series) {
    return series->scanner.end - series->scanner.at < LOOKAHEAD && !series->reader->has_ended &&
           !series->window.failed;
}

static void move_window(Series *series) {
    if (!needs_text(series)) return;
    Scanner *scanner = &series->scanner;
    Buffer *window = &series->window;
    size_t start = (size_t)(scanner->start - (char *)window->data),
           at = (size_t)(scanner->at - (char *)window->data);
    while (window->size - at < (size_t)2 * LOOKAHEAD && !series->reader->has_ended &&
           !window->failed)
        text_reader_read(series->reader, window);
    /* The lines are counted only now, because a carriage return may be followed by a line feed. */
    scanner->start = (char *)window->data + start;
    scanner->at = (char *)window->data + at;
    count_position(scanner);
    buffer_drop_front(window, at);
    char *text = (char *)window->data;
    *scanner = (Scanner){text,
                         text,
                         text + window->size,
                         .errors = scanner->errors,
                         .lines_before = scanner->lines_before,
                         .columns_before = scanner->columns_before};
}

/* Moves to the first of some characters, or to the end of the text. */
static void skip_to(Series *series, const char *characters) {
    for (bool may_go_on = true; may_go_on; move_window(series)) {
        series->scanner.at += strcspn(series->scanner.at, characters);
        may_go_on = series->scanner.at == series->scanner.end && needs_text(series);
    }
}

static bool skip_block_comment(Series *series) {
    Scanner *scanner = &series->scanner;
    count_position(scanner);
    Scanner opening = {.errors = scanner->errors,
                       .lines_before = scanner->lines_before,
                       .columns_before = scanner->columns_before};
    for (scanner->at += 2;; scanner->at++) {
        skip_to(series, "*");
        if (*scanner->at != '*') return fail_open_comment(&opening);
        if (scanner->at[1] == '/') break;
    }
    scanner->at += 2;
    return true;
}

/* Like skip_space, for white space and comments of any length. */
static bool skip_gap(Series *series) {
    Scanner *scanner = &series->scanner;
    for (;;) {
        move_window(series);
        size_t spaces = strspn(scanner->at, " \t\r\n");
        if (spaces > 0)
            scanner->at += spaces;
        else if (strncmp(scanner->at, "//", 2) == 0 || *scanner->at == '#')
            skip_to(series, "\r\n");
        else if (strncmp(scanner->at, "/*", 2) != 0)
            return true;
        else if (!skip_block_comment(series))
            return false;
    }
}

/* Skips the optional comma between two values. */
static bool skip_separator(Series *series) {
    if (!skip_gap(series)) return false;
    series->scanner.at += *series->scanner.at == ',';
    return skip_gap(series);
}

/* Removes the errors that have been added since `earlier` was copied from the list. */
static void revert_errors(ErrorList *errors, const ErrorList *earlier) {
    errors->count = earlier->count;
    buffer_truncate(&errors->lines, earlier->lines.size);
}

static cJSON *parse_series_value(Scanner *scanner) {
    ErrorList earlier = *scanner->errors;
    count_position(scanner);
    cJSON *tree = parse_value(scanner);
    if (scanner->at - scanner->start <= MAX_SERIES_VALUE) return tree;
    cJSON_Delete(tree);
    revert_errors(scanner->errors, &earlier);
    scanner->at = scanner->start;
    fail_found(scanner, "a single value of more than 64 KiB",
               "a short one on each line, or one list of them");
    return NULL;
}

static void scan_series(Series *series, JsonVisitor *visit, void *context) {
    Scanner *scanner = &series->scanner;
    if (!skip_gap(series)) return;
    bool is_list = *scanner->at == '[';
    scanner->at += is_list;
    if (!skip_gap(series)) return;
    while (scanner->at < scanner->end && !(is_list && *scanner->at == ']')) {
        cJSON *tree = parse_series_value(scanner);
        if (!tree) return;
        visit(context, tree, scanner->lines_before + 1);
        cJSON_Delete(tree);
        if (error_list_is_full(scanner->errors) || !skip_separator(series)) return;
    }
    if (is_list && *scanner->at != ']') {
        fail_here(scanner, "a closing ]");
    } else if (is_list) {
        scanner->at++;
        if (skip_gap(series)) scan_end(scanner);
    }
}

/* A fault in the encoding is the only one reported, so the whole file is read in any case. */
void json_parse_series(TextReader *reader, ErrorList *errors, JsonVisitor *visit, void *context) {
    ErrorList earlier = *errors;
    Series series = {.reader = reader};
    buffer_append_byte(&series.window, 0); /* so that its data is not NULL for an empty file */
    buffer_truncate(&series.window, 0);
    char *text = (char *)series.window.data;
    series.scanner = (Scanner){text, text, text, .errors = errors};
    if (text) scan_series(&series, visit, context);
    for (series.scanner.at = series.scanner.end; needs_text(&series);
         series.scanner.at = series.scanner.end)
        move_window(&series);
    if (series.window.failed || reader->result != ENCODING_OK) revert_errors(errors, &earlier);
    if (series.window.failed)
        error_list_add(errors, NULL, "there is not enough memory to read it");
    else if (reader->result != ENCODING_OK)
        fail_encoding(&series.scanner, reader->result);
    buffer_free(&series.window);
}

const char *json_text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}
