#include "common/classes/code.h"

#include "common/text/unicode.h"

#include <string.h>
#include <utf8proc.h>

/* It has no vowels, so that a code spells no word, and none of 0, 1, 2, 5, 8, B, L, S, V and Z,
 * which people misread. Each of its 21 characters carries 4.39 bits. */
static const char ALPHABET[] = "34679CDFGHJKMNPQRTWXY";

static const size_t lengths[] = {[CODE_CLASS] = 7, [CODE_PUPIL] = 12, [CODE_TEACHER] = 20};

enum { GROUP_LENGTH = 4, MAX_LENGTH = 20 };

/* The groups are counted from the end. */
static ClassCode group_characters(const char *characters, size_t length) {
    ClassCode code = {""};
    for (size_t i = 0, size = 0; i < length; i++) {
        if (i > 0 && (length - i) % GROUP_LENGTH == 0) code.text[size++] = '-';
        code.text[size++] = characters[i];
    }
    return code;
}

ClassCode class_code_generate(CodeKind kind, uint32_t (*random_below)(uint32_t limit)) {
    char characters[MAX_LENGTH];
    for (size_t i = 0; i < lengths[kind]; i++)
        characters[i] = ALPHABET[random_below(sizeof ALPHABET - 1)];
    return group_characters(characters, lengths[kind]);
}

/* Counts all the characters, and stores the first MAX_LENGTH. Returns false at a wrong one. */
static bool read_characters(Bytes folded, char *characters, size_t *length) {
    while (folded.size > 0) {
        int32_t character = utf8_next(&folded);
        if (character_is_space(character) || utf8proc_category(character) == UTF8PROC_CATEGORY_PD)
            continue;
        character = utf8proc_toupper(character);
        if (character < '0' || character > 'Z' || !strchr(ALPHABET, character)) return false;
        if (*length < MAX_LENGTH) characters[*length] = (char)character;
        ++*length;
    }
    return true;
}

bool class_code_parse(Bytes typed, ClassCode *code, CodeKind *kind, Error *err) {
    Buffer folded = {0};
    text_fold(&folded, typed);
    char characters[MAX_LENGTH];
    size_t length = 0;
    bool is_read = read_characters(buffer_bytes(&folded), characters, &length);
    buffer_free(&folded);
    if (!is_read)
        return error_set(err, REASON_WRONG_CODE,
                         "That is not a code. Codes have only the characters %s.", ALPHABET);
    for (CodeKind candidate = CODE_CLASS; candidate <= CODE_TEACHER; candidate++) {
        if (lengths[candidate] != length) continue;
        *code = group_characters(characters, length);
        if (kind) *kind = candidate;
        return true;
    }
    return error_set(err, REASON_WRONG_CODE,
                     "That code has %zu characters. A class's code has %zu, a pupil's %zu and a "
                     "teacher's %zu.",
                     length, lengths[CODE_CLASS], lengths[CODE_PUPIL], lengths[CODE_TEACHER]);
}

bool class_codes_equal(const ClassCode *a, const ClassCode *b) {
    return a->text[0] && strcmp(a->text, b->text) == 0;
}

ClassCode class_code_from_text(const char *text) {
    ClassCode code;
    text_copy(code.text, sizeof code.text, text);
    return code;
}
