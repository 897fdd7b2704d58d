/* The parts of a JSON Schema (draft 7), one for each way of reading in reader.h and values.h. It
 * describes the plain spelling of a file: the reader forgives more. Each function gives a new tree,
 * which the caller owns until it is put into another. */
#pragma once

#include <cJSON.h>
#include <stddef.h>

cJSON *schema_number(double min, double max);
cJSON *schema_integer(double min, double max);
cJSON *schema_bool(void);
cJSON *schema_text(size_t max_length);
cJSON *schema_name(size_t max_length);
cJSON *schema_choice(const char *const *names); /* NULL-ended */
cJSON *schema_colour(void);
cJSON *schema_vector(double min, double max);
cJSON *schema_vector_xz(double min, double max);
cJSON *schema_list(cJSON *item, size_t min, size_t max);

/* Lets a list of one be written as its item. Gives the list. */
cJSON *schema_list_or_item(cJSON *list);

/* Stands for one of the file's "definitions". */
cJSON *schema_reference(const char *definition);

/* Notes what an absent key stands for: a number, a flag, a colour or the index of a choice. Gives
 * the schema. */
cJSON *schema_default(double value, cJSON *schema);

/* An object with no keys but those that are added to it. */
cJSON *schema_object(void);

/* One that leaves its other keys to its cases. */
cJSON *schema_open_object(void);

/* Each adds a key, and gives its schema. One that is not required may also be null. */
cJSON *schema_optional(cJSON *object, const char *key, const char *help, cJSON *schema);
cJSON *schema_required(cJSON *object, const char *key, const char *help, cJSON *schema);

/* Where its `key` is `name`, the object must also fit the schema. */
void schema_add_case(cJSON *object, const char *key, const char *name, cJSON *schema);

/* Adds to the file's "definitions", unless the name is there already. */
void schema_define(cJSON *definitions, const char *name, cJSON *schema);
