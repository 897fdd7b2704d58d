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
    char *last_text, *last_text_end; /* the latest text in quotes, without them */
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

static void format_position(const Scanner *scanner, char *place, size_t capacity) {
    size_t line = 1, column = 1;
    for (const char *c = scanner->start; c < scanner->at; c++) {
        bool begins_character = !continues_character((uint8_t)*c) && *c != NO_COLUMN;
        line += ends_line(c);
        column = ends_line(c) ? 1 : column + begins_character;
    }
    snprintf(place, capacity, "line %zu, column %zu", line, column);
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

static bool skip_space(Scanner *scanner) {
    for (;;) {
        scanner->at += strspn(scanner->at, " \t\r\n");
        if (strncmp(scanner->at, "//", 2) == 0 || *scanner->at == '#') {
            blank_out(scanner, strcspn(scanner->at, "\r\n"));
        } else if (strncmp(scanner->at, "/*", 2) == 0) {
            const char *close = strstr(scanner->at + 2, "*/");
            if (!close) return fail_found(scanner, "a comment that never ends", "*/ to close it");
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
    *scanner = (Scanner){start, start, start + size, errors, NULL, NULL};
    if (decoded == ENCODING_OK) return skip_space(scanner);
    scanner->at = scanner->end;
    return fail_found(
        scanner, decoded == ENCODING_INVALID ? "bytes that are not Unicode" : UNSUPPORTED_ENCODING,
        "text saved as UTF-8");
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

/* Skips the optional comma between two values of a series. */
static bool skip_separator(Scanner *scanner) {
    if (!skip_space(scanner)) return false;
    scanner->at += *scanner->at == ',';
    return skip_space(scanner);
}

static void scan_series(Scanner *scanner, JsonVisitor *visit, void *context) {
    bool is_list = *scanner->at == '[';
    scanner->at += is_list;
    if (!skip_space(scanner)) return;
    size_t line = 1;
    const char *counted = scanner->start;
    while (scanner->at < scanner->end && !(is_list && *scanner->at == ']')) {
        for (; counted < scanner->at; counted++) line += ends_line(counted);
        cJSON *tree = parse_value(scanner);
        if (!tree) return;
        visit(context, tree, line);
        cJSON_Delete(tree);
        if (error_list_is_full(scanner->errors) || !skip_separator(scanner)) return;
    }
    if (is_list && *scanner->at != ']') {
        fail_here(scanner, "a closing ]");
    } else if (is_list) {
        scanner->at++;
        scan_end(scanner);
    }
}

void json_parse_series(Bytes file, ErrorList *errors, JsonVisitor *visit, void *context) {
    Buffer text = {0};
    Scanner scanner;
    if (start_scanning(&scanner, file, &text, errors)) scan_series(&scanner, visit, context);
    buffer_free(&text);
}
