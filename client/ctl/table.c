#include "client/ctl/table.h"

#include "common/text/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COLUMNS = 16, SHORT_FINGERPRINT_LENGTH = 9, MINUTE_LENGTH = 16 };

Cell cell_of(const cJSON *value) {
    Cell cell = {"-"};
    if (cJSON_IsNumber(value)) snprintf(cell.text, sizeof cell.text, "%.0f", value->valuedouble);
    if (!cJSON_IsString(value)) return cell;
    text_copy(cell.text, sizeof cell.text, value->valuestring);
    if (strcmp(value->string, "fingerprint") == 0) cell.text[SHORT_FINGERPRINT_LENGTH] = 0;
    if (strcmp(value->string, "since") == 0) memcpy(cell.text + MINUTE_LENGTH, "Z", 2);
    return cell;
}

static Cell heading_of(const cJSON *value) {
    Cell cell;
    text_copy(cell.text, sizeof cell.text, value->string ? value->string : "");
    for (char *letter = cell.text; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return cell;
}

static void measure_row(size_t widths[MAX_COLUMNS], const cJSON *row, Cell (*cell)(const cJSON *)) {
    size_t column = 0;
    for (const cJSON *value = row->child; value && column < MAX_COLUMNS; value = value->next) {
        size_t width = text_length(bytes_of_text(cell(value).text));
        if (width > widths[column]) widths[column] = width;
        column++;
    }
}

static void print_row(const size_t widths[MAX_COLUMNS], const cJSON *row,
                      Cell (*cell)(const cJSON *)) {
    size_t column = 0, gap = 0;
    for (const cJSON *value = row->child; value && column < MAX_COLUMNS; value = value->next) {
        Cell shown = cell(value);
        if (!cJSON_IsBool(value)) {
            printf("%*s%s", (int)gap, "", shown.text);
            gap = widths[column] + 2 - text_length(bytes_of_text(shown.text));
        } else if (cJSON_IsTrue(value) && cell == cell_of) {
            printf("%*s%s", (int)gap, "", value->string);
            gap = 1;
        }
        column++;
    }
    putchar('\n');
}

void print_table(const cJSON *list, const char *if_empty) {
    if (!list->child) {
        puts(if_empty);
        return;
    }
    size_t widths[MAX_COLUMNS] = {0};
    measure_row(widths, list->child, heading_of);
    for (const cJSON *row = list->child; row; row = row->next) measure_row(widths, row, cell_of);
    print_row(widths, list->child, heading_of);
    for (const cJSON *row = list->child; row; row = row->next) print_row(widths, row, cell_of);
}
