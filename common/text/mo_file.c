/* The file begins with five 32-bit words: a magic number, a revision, the number of texts, and the
 * offsets of two tables. Each row of a table is a size and an offset. The first table is of the
 * keys in sorted order, and the second of their translations, whose plural forms are separated by
 * zeroes. */
#include "common/text/mo_file.h"

#include "common/text/plural_rule.h"
#include "common/text/unicode.h"

#include <string.h>

enum { WORD_SIZE = 4, HEADER_SIZE = 5 * WORD_SIZE, ROW_SIZE = 2 * WORD_SIZE };

static const uint32_t MAGIC = 0x950412DE;

static uint32_t word_at(const MoFile *file, size_t at) {
    uint32_t word = 0;
    for (size_t i = 0; i < WORD_SIZE; i++)
        word = word << 8 | file->content.data[at + (file->is_big_endian ? i : WORD_SIZE - 1 - i)];
    return word;
}

static Bytes text_at(const MoFile *file, size_t table_at, size_t index) {
    size_t row_at = table_at + index * ROW_SIZE;
    return (Bytes){file->content.data + word_at(file, row_at + WORD_SIZE), word_at(file, row_at)};
}

static const char *key_at(const MoFile *file, size_t index) {
    return (const char *)text_at(file, file->originals_at, index).data;
}

/* Texts do not overlap, so together they are no larger than the file. Checking that bounds the time
 * that a damaged file can take. */
static bool is_valid_table(const MoFile *file, uint32_t table_at) {
    uint64_t total = 0;
    if (table_at + (uint64_t)file->count * ROW_SIZE > file->content.size) return false;
    for (size_t i = 0; i < file->count; i++) {
        size_t row_at = table_at + i * ROW_SIZE;
        uint64_t size = word_at(file, row_at), end = size + word_at(file, row_at + WORD_SIZE);
        total += size;
        if (total > file->content.size || end >= file->content.size ||
            file->content.data[end] != 0 || !text_is_utf8(text_at(file, table_at, i)))
            return false;
    }
    return true;
}

/* Returns what is wrong with the file, or NULL. */
static const char *read_file(MoFile *file) {
    if (file->content.size < HEADER_SIZE) return "it is too short";
    file->is_big_endian = file->content.data[0] == MAGIC >> 24;
    if (word_at(file, 0) != MAGIC) return "it is not a .mo file";
    /* Later revisions hold texts such as "%" PRIu64 in other tables. */
    if (word_at(file, 4) != 0) return "it has system-dependent texts, or a newer format";
    file->count = word_at(file, 8);
    file->originals_at = word_at(file, 12);
    file->translations_at = word_at(file, 16);
    if (!is_valid_table(file, file->originals_at) || !is_valid_table(file, file->translations_at))
        return "it is damaged, or is not in UTF-8";
    for (size_t i = 1; i < file->count; i++)
        if (strcmp(key_at(file, i - 1), key_at(file, i)) >= 0) return "its texts are out of order";

    bool has_header = file->count > 0 && !*key_at(file, 0);
    const char *header =
        has_header ? (const char *)text_at(file, file->translations_at, 0).data : "";
    const char *rule = strstr(header, "plural=");
    file->plural_rule = rule ? rule + strlen("plural=") : "n != 1";
    uint64_t form;
    return plural_rule_evaluate(file->plural_rule, 1, &form) ? NULL
                                                             : "its Plural-Forms is malformed";
}

bool mo_file_parse(MoFile *file, Bytes content, const char *name, Error *err) {
    *file = (MoFile){.content = content};
    const char *fault = read_file(file);
    if (!fault) return true;
    *file = (MoFile){0};
    return error_set(err, REASON_SYSTEM, "The translation %s cannot be read: %s.", name, fault);
}

/* The empty key belongs to the header, which is not a translation. */
static Bytes find_forms(const MoFile *file, const char *key) {
    for (size_t low = 0, high = *key ? file->count : 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = strcmp(key, key_at(file, middle));
        if (order == 0) return text_at(file, file->translations_at, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return (Bytes){0};
}

static const char *first_form(Bytes forms) {
    return forms.size > 0 && forms.data[0] ? (const char *)forms.data : NULL;
}

const char *mo_file_find(const MoFile *file, const char *key) {
    return first_form(find_forms(file, key));
}

const char *mo_file_find_plural(const MoFile *file, const char *key, uint64_t count) {
    Bytes forms = find_forms(file, key);
    uint64_t form;
    if (forms.size == 0 || !plural_rule_evaluate(file->plural_rule, count, &form)) return NULL;
    for (; form > 0; form--) {
        size_t size = strlen((const char *)forms.data);
        if (size >= forms.size) return NULL;
        forms = bytes_after(forms, size + 1);
    }
    return first_form(forms);
}
