/* The results of `ferryctl admin`, for people. */
#pragma once

#include <cJSON.h>

void print_admin_status(const cJSON *status);

/* A column for each key of the list's objects, and one for all the flags that are set. */
void print_admin_table(const cJSON *list, const char *if_empty);

void print_admin_report(const cJSON *result);
