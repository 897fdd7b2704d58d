/* The flags that set the limits of a search: --max-states, --max-loads and --max-bytes. */
#pragma once

#include "common/base/error.h"
#include "common/base/search_budget.h"
#include "common/cli/options.h"

/* The three flags are the usage's last options, in the order above. Changes the limits for which
 * they are given. Returns KEEP_RUNNING, or the exit code after printing an error. */
int budget_options_read(const Usage *usage, const Arguments *arguments, SearchWork *limits);

/* Prints why a search failed, with the flags if they would help. Returns the exit code. */
int budget_options_report(const char *program, const Error *err);
