/* `ferryctl schema` prints the JSON Schema of scene files. */
#include "common/scene/schema.h"

#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/json/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 100, INDENT = 2 };

/* Writes a node on one line if it fits, or else with a line for each child. */
static void write_indented(Buffer *out, const cJSON *node, int indent) {
    size_t start = out->size, key_size = node && node->string ? strlen(node->string) + 4 : 0;
    json_write_compact(out, node);
    if (!node || !node->child || (size_t)indent + key_size + out->size - start < WIDTH) return;
    buffer_truncate(out, start);
    bool is_object = cJSON_IsObject(node);
    buffer_append_text(out, is_object ? "{\n" : "[\n");
    for (const cJSON *part = node->child; part; part = part->next) {
        buffer_printf(out, "%*s", indent + INDENT, "");
        if (is_object) buffer_printf(out, "\"%s\": ", part->string);
        write_indented(out, part, indent + INDENT);
        buffer_append_text(out, part->next ? ",\n" : "\n");
    }
    buffer_printf(out, "%*s%c", indent, "", is_object ? '}' : ']');
}

int run_schema(int argc, char **argv) {
    /* --json changes nothing, because a schema is JSON already. */
    const Usage usage =
        json_only_usage("ferryctl schema", "",
                        "Prints the JSON Schema of scene files, for an editor to check them with.");
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    cJSON *schema = scene_schema();
    Buffer text = {0};
    write_indented(&text, schema, 0);
    puts(buffer_text(&text));
    result = text.failed ? cli_error(usage.program, "There is not enough memory.") : EXIT_SUCCESS;
    buffer_free(&text);
    cJSON_Delete(schema);
    return result;
}
