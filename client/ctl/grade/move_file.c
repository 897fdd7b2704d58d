#include "client/ctl/grade/move_file.h"

#include "client/ctl/grade/json_move.h"
#include "common/text/unicode.h"

#include <string.h>

typedef struct {
    Vocabulary vocabulary;
    MoveVisitor *visit;
    void *context;
    ErrorList *errors;
    const char *text; /* the whole file, as UTF-8 */
    bool has_begun;   /* a move has been read */
    bool has_ended;   /* a JSON list of moves has been read, which is a whole solution */
} Reader;

static Bytes bytes_between(const char *start, const char *end) {
    return (Bytes){(const uint8_t *)start, (size_t)(end - start)};
}

static bool begins_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *end_of_line(const char *at) {
    return at + strcspn(at, "\r\n");
}

static size_t line_of(const Reader *reader, const char *position) {
    size_t line = 1;
    for (const char *at = reader->text; at < position; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}

static bool fail_at(const Reader *reader, const char *position, const char *message) {
    error_list_add(reader->errors, NULL, "line %zu: %s", line_of(reader, position), message);
    return false;
}

static bool fail_second_solution(const Reader *reader, const char *position) {
    return fail_at(reader, position, "found a second solution, expected only one in a file");
}

static bool visit_move(Reader *reader, const char *position, const Sentence *move) {
    if (reader->has_ended) return fail_second_solution(reader, position);
    Error err;
    reader->has_begun = true;
    return reader->visit(reader->context, move, &err) || fail_at(reader, position, err.message);
}

static bool read_sentence(Reader *reader, const char *position, Bytes words) {
    Sentence move;
    Error err;
    return sentence_read(&reader->vocabulary, words, &move, &err)
               ? visit_move(reader, position, &move)
               : fail_at(reader, position, err.message);
}

/* ---- JSON. A parsed tree has no line numbers, so its text is walked beside it. ---- */

static const char *skip_comment(const char *at) {
    if (*at == '#' || begins_with(at, "//")) return end_of_line(at);
    const char *close = begins_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : at;
}

static const char *skip_gap(const char *at) {
    for (const char *before = NULL; at != before;) {
        before = at;
        at = skip_comment(at + strspn(at, " \t\r\n,:"));
    }
    return at;
}

static const char *skip_string(const char *at) {
    for (at++; *at && !strchr("\"\r\n", *at); at++) at += *at == '\\' && at[1];
    return at + (*at == '"');
}

/* Finds where a value ends, without checking its syntax. */
static const char *skip_value(const char *at) {
    size_t depth = 0;
    do {
        if (*at == '"') {
            at = skip_string(at);
        } else if (strchr("{[}]", *at)) {
            depth = strchr("{[", *at++) ? depth + 1 : depth - 1;
        } else if (begins_with(at, "/*") && skip_comment(at) == at) {
            return at + strlen(at);
        } else {
            at += 1 + strcspn(at + 1, "\"{[}]/#, \t\r\n");
        }
        if (depth > 0) at = skip_gap(at);
    } while (depth > 0 && *at);
    return at;
}

static bool read_json_move(Reader *reader, const char *at, const cJSON *tree) {
    if (cJSON_IsString(tree)) return read_sentence(reader, at, bytes_of_text(tree->valuestring));
    ErrorList errors = {0};
    JsonValue json = json_root(tree, &errors);
    Sentence move;
    bool is_move = json_move_read(reader->vocabulary.puzzle, &json, &move);
    if (errors.count == 0) return !is_move || visit_move(reader, at, &move);
    char message[MAX_SENTENCE];
    error_list_first(&errors, message, sizeof message);
    buffer_free(&errors.lines);
    return fail_at(reader, at, message);
}

static bool read_json_list(Reader *reader, const char *at, const cJSON *list) {
    if (reader->has_begun && list->child) return fail_second_solution(reader, at);
    at = skip_gap(at + 1);
    for (const cJSON *item = list->child; item; item = item->next, at = skip_gap(skip_value(at)))
        if (!read_json_move(reader, at, item)) return false;
    reader->has_ended |= list->child != NULL;
    return true;
}

/* The value is a move, a list of them, or an answer that has such a list as its "moves". */
static bool read_json_value(Reader *reader, const char *at, const cJSON *tree) {
    if (cJSON_IsArray(tree)) return read_json_list(reader, at, tree);
    /* The "moves" of a state are those that could be made next. */
    if (cJSON_HasObjectItem(tree, "event"))
        return fail_at(reader, at,
                       "found what a game printed, expected the moves that it was sent");
    const cJSON *moves = cJSON_GetObjectItem(tree, "moves");
    if (!moves) return read_json_move(reader, at, tree);
    const char *key = skip_gap(at + 1), *list = NULL;
    for (const cJSON *field = tree->child; field; field = field->next) {
        const char *value = skip_gap(skip_value(key));
        if (field == moves) list = value;
        if (field != moves && text_matches(field->string, "moves"))
            return fail_at(reader, key, "found \"moves\" repeated, expected it once");
        key = skip_gap(skip_value(value));
    }
    return list && cJSON_IsArray(moves)
               ? read_json_list(reader, list, moves)
               : fail_at(reader, list ? list : at, "moves: expected a list in [ ]");
}

/* Parses the value again, in its place in the file, so that the error has the right line. An open
 * bracket is noticed only on a later line, so the line where the value begins is named too. */
static bool fail_syntax(const Reader *reader, const char *start, const char *end) {
    size_t line = line_of(reader, start);
    Buffer padded = {0}, message = {0};
    for (size_t i = 1; i < line; i++) buffer_append_byte(&padded, '\n');
    for (const char *at = start; at > reader->text && !strchr("\r\n", at[-1]); at--)
        if (((uint8_t)at[-1] & 0xC0) != 0x80) buffer_append_byte(&padded, ' ');
    buffer_append(&padded, bytes_between(start, end));
    ErrorList errors = {0};
    cJSON_Delete(json_parse(buffer_bytes(&padded), &errors));
    char first[MAX_SENTENCE];
    error_list_first(&errors, first, sizeof first);
    buffer_printf(&message, "line %zu,", line);
    if (begins_with(first, buffer_text(&message)))
        error_list_add(reader->errors, NULL, "%s", first);
    else
        error_list_add(reader->errors, NULL, "in the JSON that begins on line %zu: %s", line,
                       first);
    buffer_free(&errors.lines);
    buffer_free(&message);
    buffer_free(&padded);
    return false;
}

/* Returns the text after the value, or NULL after an error. */
static const char *read_json(Reader *reader, const char *start) {
    const char *end = skip_value(start);
    ErrorList errors = {0};
    cJSON *tree = json_parse(bytes_between(start, end), &errors);
    bool is_read = tree ? read_json_value(reader, start, tree) : fail_syntax(reader, start, end);
    cJSON_Delete(tree);
    buffer_free(&errors.lines);
    return is_read ? end + strspn(end, " \t,`") : NULL;
}

/* Returns where JSON begins on a line, after any list marker, or NULL. "[1]" is only a marker. */
static const char *find_json(const char *line) {
    const char *at = line + strspn(line, " \t-*+>`0123456789.)");
    if (*at == '{') return at;
    if (*at != '[') return NULL;
    const char *first = skip_gap(at + 1);
    bool is_check_box = at > line && begins_with(at, "[ ]");
    return strchr("{[\"]", *first) && !is_check_box ? at : NULL;
}

/* ---- Lines ---- */

static bool is_summary(const char *folded) {
    static const char *const titles[] = {"solution", "answer", "moves", "steps"};
    folded += strspn(folded, "*_\"");
    /* These begin the first line that `ferryctl solve` prints. */
    static const char best[] = "the best solution takes ", none[] = "there is no solution";
    if (begins_with(folded, best)) return strspn(folded + strlen(best), "0123456789") > 0;
    if (begins_with(folded, none)) return true;
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        size_t size = strlen(titles[i]);
        if (begins_with(folded, titles[i]) && !folded[size + strspn(folded + size, "*_: ")])
            return true;
    }
    return false;
}

static bool is_fence(const char *folded) {
    size_t marks = strspn(folded, "`~");
    const char *language = folded + marks + (folded[marks] == ' ');
    return marks >= 3 && !strpbrk(language, " {[");
}

/* Whether a line has only marks, as a rule has, or only a list's marker, such as "Step 1:". */
static bool has_no_words(const Reader *reader, const char *folded) {
    const char *rest = skip_list_marker(&reader->vocabulary, folded);
    return !rest[strspn(rest, "-*_=>, ")];
}

/* "# ..." is a comment, but "#1 Take the goat" and "## Step 1: Take the goat" are moves. */
static bool is_comment(const Reader *reader, const char *folded) {
    if (*folded != '#') return begins_with(folded, "//");
    if (folded[1] != '#') return folded[1] < '0' || folded[1] > '9';
    const char *digit = strpbrk(folded, "0123456789");
    return !digit || digit >= skip_list_marker(&reader->vocabulary, folded + strspn(folded, "#"));
}

static bool read_words(Reader *reader, const char *line, const char *end) {
    if (end - line > MAX_SENTENCE_BYTES)
        return read_sentence(reader, line, bytes_between(line, end));
    Buffer buffer = {0};
    fold_sentence(&buffer, bytes_between(line, end));
    const char *folded = buffer_text(&buffer), *words = folded + strspn(folded, "#");
    bool is_skipped = is_fence(folded) || is_comment(reader, folded) ||
                      has_no_words(reader, words) || (!reader->has_begun && is_summary(folded));
    bool is_read = buffer.failed ? fail_at(reader, line, "there is not enough memory to read it")
                                 : is_skipped || read_sentence(reader, line, bytes_of_text(words));
    buffer_free(&buffer);
    return is_read;
}

static bool read_lines(Reader *reader) {
    for (const char *at = reader->text; *(at += strspn(at, " \t\r\n"));) {
        const char *json = find_json(at), *start = at;
        if (json) {
            if (!(at = read_json(reader, json))) return false;
        } else if (begins_with(at, "/*") && skip_comment(at) > at) {
            at = skip_comment(at);
        } else if (!read_words(reader, start, at = end_of_line(at))) {
            return false;
        }
    }
    return true;
}

bool move_file_read(const CrossingSpec *puzzle, Bytes file, MoveVisitor *visit, void *context,
                    ErrorList *errors) {
    Buffer text = {0};
    EncodingResult decoded = encoding_decode(file, &text);
    Reader reader = {.visit = visit, .context = context, errors, buffer_text(&text)};
    const char *end = reader.text + strlen(reader.text);
    bool is_read = false;
    if (!vocabulary_init(&reader.vocabulary, puzzle) || text.failed)
        error_list_add(errors, NULL, "there is not enough memory to read it");
    else if (decoded == ENCODING_UNSUPPORTED || end < reader.text + text.size)
        fail_at(&reader, end, "found " UNSUPPORTED_ENCODING ", expected text saved as UTF-8");
    else if (decoded == ENCODING_INVALID)
        fail_at(&reader, end, "found bytes that are not Unicode, expected text saved as UTF-8");
    else
        is_read = read_lines(&reader);
    vocabulary_free(&reader.vocabulary);
    buffer_free(&text);
    return is_read;
}
