#include "client/core/state/race_results.h"

#include "client/core/os/os_posix.h"
#include "common/text/unicode.h"

#include <string.h>

bool race_results_next(Bytes *rows, ResultRow *row) {
    Message result, standing;
    if (rows->size == 0 || !message_read(rows, &result) || result.type != MSG_RESULT) return false;
    Bytes frame = result.result.standing;
    if (!message_read(&frame, &standing) || standing.type != MSG_STANDING) return false;
    *row = (ResultRow){result.result.scene, result.result.name, result.result.round,
                       standing_from_message(&standing), result.result.bot};
    return true;
}

static bool has_digit(const char *text) {
    return strpbrk(text, "0123456789") != NULL;
}

/* Spreadsheets read even quoted text as a formula, number, date or truth value. They leave alone
 * only text that begins with a letter, and not all of that: "May 5" is a date. */
static bool looks_like_a_value(const char *text) {
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(text));
    const char *plain = buffer_text(&folded);
    bool begins_with_letter = (*plain >= 'a' && *plain <= 'z') || (uint8_t)*plain >= 0xC3;
    bool looks_like = !begins_with_letter || !strcmp(plain, "true") || !strcmp(plain, "false");
    for (size_t i = 0; i < COUNT_OF(months); i++)
        looks_like |= strncmp(plain, months[i], 3) == 0 && has_digit(plain);
    buffer_free(&folded);
    return looks_like;
}

static void write_text(const char *text, Buffer *out) {
    buffer_append_text(out, looks_like_a_value(text) ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"') buffer_append_byte(out, '"');
        buffer_append_byte(out, (uint8_t)*text);
        /* A spreadsheet that splits at semicolons starts a new cell here, despite the quotes. */
        if (*text == ';' && strpbrk(text, "=+-@")) buffer_append_byte(out, '\'');
    }
    buffer_append_text(out, "\",");
}

static void write_unless_zero(uint32_t number, Buffer *out) {
    if (number > 0) buffer_printf(out, "%u", number);
    buffer_append_byte(out, ',');
}

static void write_row(const ResultRow *row, void *out) {
    const Standing *standing = &row->standing;
    buffer_printf(out, "%u,", row->round);
    write_text(row->scene, out);
    write_text(row->name, out);
    write_unless_zero(standing->team, out);
    write_unless_zero(standing->place, out);
    buffer_printf(out, "%s,", outcome_name(standing->outcome));
    if (standing->place > 0) buffer_printf(out, "%.2f", (double)standing->ticks / TICKS_PER_SECOND);
    buffer_printf(out, ",%u,%u,%u,%u,%s,%s\r\n", standing->cost, standing->turns, standing->percent,
                  standing->restarts, standing->assisted ? "yes" : "no", row->bot ? "yes" : "no");
}

void race_results_visit(Bytes rows, void (*visit)(const ResultRow *row, void *context),
                        void *context) {
    ResultRow round[MAX_SEATS], row;
    size_t count = 0;
    for (bool has_more = true; has_more;) {
        has_more = race_results_next(&rows, &row);
        if (count > 0 && (!has_more || count == MAX_SEATS || row.round != round[0].round)) {
            for (size_t i = 0; i < count; i++) visit(&round[i], context);
            count = 0;
        }
        if (!has_more) break;
        size_t at = count++;
        for (; at > 0 && standing_is_ahead(&row.standing, &round[at - 1].standing); at--)
            round[at] = round[at - 1];
        round[at] = row;
    }
}

void race_results_write_csv(Bytes rows, Buffer *out) {
    /* Without the byte order mark, some spreadsheets misread UTF-8. */
    buffer_append_text(out, "\xEF\xBB\xBFround,scene,name,team,place,outcome,seconds,cost,moves,"
                            "percent,restarts,assisted,bot\r\n");
    race_results_visit(rows, write_row, out);
}

bool race_results_save_csv(Bytes rows, const char *path, Error *err) {
    Buffer file = {0};
    race_results_write_csv(rows, &file);
    bool saved =
        file.failed ? error_out_of_memory(err) : os_save_file(path, buffer_bytes(&file), err);
    buffer_free(&file);
    return saved;
}
