/* Builds a JSON Schema (draft 7), with a function for each reader in reader.h and values.h. The
 * schema describes the standard spelling of a file; the readers accept more. The caller owns each
 * new tree until it is added to another. */
#pragma once

#include <cJSON.h>
#include <stddef.h>

cJSON *schema_number(double min, double max);
cJSON *schema_integer(double min, double max);
cJSON *schema_bool(void);
cJSON *schema_text(size_t max_length);
cJSON *schema_name(size_t max_length);
cJSON *schema_choice(const char *const *names); /* NULL-terminated */
cJSON *schema_colour(void);
cJSON *schema_vector(double min, double max);
cJSON *schema_vector_xz(double min, double max);
cJSON *schema_list(cJSON *item, size_t min, size_t max);

/* Also allows a single item in place of the list. Returns `list`. */
cJSON *schema_list_or_item(cJSON *list);

/* Refers to one of the file's "definitions". */
cJSON *schema_reference(const char *definition);

/* Adds a default: a number, a boolean, a colour or the index of a choice. Returns `schema`. */
cJSON *schema_default(double value, cJSON *schema);

/* An object that allows only the keys that are added to it. */
cJSON *schema_object(void);

/* An object that allows other keys too, such as those of schema_add_case. */
cJSON *schema_open_object(void);

/* Both add a key to `object` and return `schema`. An optional key may also be null. */
cJSON *schema_optional(cJSON *object, const char *key, const char *help, cJSON *schema);
cJSON *schema_required(cJSON *object, const char *key, const char *help, cJSON *schema);

/* Requires the object to match `schema` whenever the value of its `key` is `name`. */
void schema_add_case(cJSON *object, const char *key, const char *name, cJSON *schema);

/* Adds the schema to the file's "definitions", unless the name is already there. */
void schema_define(cJSON *definitions, const char *name, cJSON *schema);
