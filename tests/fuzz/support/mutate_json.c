#include "common/scene/schema.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

typedef struct {
    cJSON *parent, *node;
} TreeNode;

typedef LIST_OF(TreeNode) NodeList;

/* Every node of the shipped scenes, and of the schema, which holds the limits of each range. */
static NodeList examples, schema_parts;

static void collect_nodes(cJSON *parent, NodeList *nodes) {
    for (cJSON *node = parent->child; node; node = node->next) {
        assert_true(LIST_PUSH(*nodes, ((TreeNode){parent, node})));
        collect_nodes(node, nodes);
    }
}

static void gather_examples(void) {
    if (examples.count > 0) return;
    for (size_t i = 0; i < shipped_count(); i++)
        collect_nodes(cJSON_Parse(buffer_text(&shipped_scene(i)->canonical)), &examples);
    collect_nodes(scene_schema(), &schema_parts);
}

static TreeNode random_node(const NodeList *nodes, Rng *rng) {
    return nodes->items[rng_below(rng, (uint32_t)nodes->count)];
}

static bool same_key(const cJSON *a, const cJSON *b) {
    return a->string && b->string && strcmp(a->string, b->string) == 0;
}

/* Prefers a node with the same key as `node`, if there is one. */
static TreeNode node_with_same_key(const NodeList *nodes, const cJSON *node, Rng *rng) {
    size_t count = nodes->count;
    if (count == 0) abort();
    size_t start = rng_below(rng, (uint32_t)count), i = 0;
    while (i < count && !same_key(nodes->items[(start + i) % count].node, node)) i++;
    return nodes->items[(start + i) % count];
}

static double other_number(const cJSON *node, Rng *rng) {
    static const double notable[] = {0,    1,      -1,  2,    3,    0.5,   0.01, 0.001,
                                     1e-9, 1e-200, 16,  40,   64,   65,    90,   180,
                                     255,  256,    360, 1000, 2048, 65536, 1e9,  1e300};
    const cJSON *rule = node_with_same_key(&schema_parts, node, rng).node;
    const cJSON *end = cJSON_GetObjectItem(rule, rng_below(rng, 2) ? "minimum" : "maximum");
    uint32_t choice = rng_below(rng, 6);
    if (choice < 2 && cJSON_IsNumber(end)) return end->valuedouble;
    if (choice == 2) return node->valuedouble * rng_between(rng, -2, 2);
    if (choice == 3) return node->valuedouble + rng_below(rng, 3) - 1;
    return notable[rng_below(rng, COUNT_OF(notable))];
}

static cJSON *other_text(const cJSON *node, Rng *rng) {
    Buffer text = {0};
    if (rng_below(rng, 2))
        mutate_bytes(bytes_of_text(node->valuestring), MAX_DESCRIPTION, &text);
    else
        for (uint32_t count = rng_below(rng, 70); count > 0; count--)
            buffer_append_text(&text, rng_below(rng, 4) ? "w" : "\xC4\xB0");
    cJSON *other = cJSON_CreateString(buffer_text(&text));
    buffer_free(&text);
    return other;
}

static cJSON *other_value(const cJSON *node, const NodeList *own, Rng *rng) {
    uint32_t choice = rng_below(rng, 8);
    if (choice == 0) return cJSON_Duplicate(node_with_same_key(own, node, rng).node, true);
    if (choice > 1 && cJSON_IsNumber(node)) return cJSON_CreateNumber(other_number(node, rng));
    if (choice > 1 && cJSON_IsBool(node)) return cJSON_CreateBool(cJSON_IsFalse(node));
    if (choice > 4 && cJSON_IsString(node)) return other_text(node, rng);
    return cJSON_Duplicate(node_with_same_key(&examples, node, rng).node, true);
}

static void repeat(TreeNode target, Rng *rng) {
    for (uint32_t count = rng_below(rng, 4) ? 1 : rng_below(rng, 130); count > 0; count--) {
        cJSON *copy = cJSON_Duplicate(target.node, true);
        const cJSON *first = copy->child;
        char name[16];
        snprintf(name, sizeof name, "n%u", count);
        /* The first field is usually a name, which must be unique. */
        if (cJSON_IsObject(copy) && cJSON_IsString(first) && rng_below(rng, 64))
            cJSON_SetValuestring(copy->child, name);
        cJSON_AddItemToArray(target.parent, copy);
    }
}

/* Adds a key that appears beside this one in some shipped scene. */
static void add_neighbour(TreeNode target, Rng *rng) {
    const cJSON *object = node_with_same_key(&examples, target.node, rng).parent;
    const cJSON *added =
        cJSON_GetArrayItem(object, (int)rng_below(rng, (uint32_t)cJSON_GetArraySize(object)));
    if (!added->string) return;
    cJSON_DeleteItemFromObject(target.parent, added->string);
    cJSON *value = cJSON_IsNumber(added) ? cJSON_CreateNumber(other_number(added, rng))
                                         : cJSON_Duplicate(added, true);
    cJSON_AddItemToObject(target.parent, added->string, value);
}

static void change(const NodeList *nodes, Rng *rng) {
    TreeNode target = random_node(nodes, rng);
    uint32_t choice = rng_below(rng, 10);
    if (choice == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(target.parent, target.node));
    } else if (choice < 3) {
        (cJSON_IsArray(target.parent) ? repeat : add_neighbour)(target, rng);
    } else {
        cJSON *value = other_value(target.node, nodes, rng);
        cJSON_free(value->string);
        value->string = target.node->string;
        target.node->string = NULL;
        cJSON_ReplaceItemViaPointer(target.parent, target.node, value);
    }
}

bool mutate_json(Bytes input, Rng *rng, Buffer *out) {
    gather_examples();
    cJSON *tree = cJSON_ParseWithLength((const char *)input.data, input.size);
    NodeList nodes = {0};
    if (tree) collect_nodes(tree, &nodes);
    if (nodes.count > 0) {
        change(&nodes, rng);
        char *text = cJSON_PrintUnformatted(tree);
        buffer_append_text(out, text ? text : "");
        cJSON_free(text);
    }
    cJSON_Delete(tree);
    free(nodes.items);
    return nodes.count > 0;
}

/* Returns a random line, with its line ending. */
static Bytes random_line(Bytes text, Rng *rng) {
    size_t start = rng_below(rng, (uint32_t)text.size), end = start;
    while (start > 0 && text.data[start - 1] != '\n') start--;
    while (end < text.size && text.data[end++] != '\n') continue;
    return (Bytes){text.data + start, end - start};
}

bool mutate_lines(Bytes input, Rng *rng, Buffer *out) {
    if (input.size == 0) return false;
    Bytes line = random_line(input, rng);
    size_t start = (size_t)(line.data - input.data);
    if (start == 0) return false;
    buffer_append(out, (Bytes){input.data, start});
    uint32_t choice = rng_below(rng, 6);
    if (choice == 1) {
        buffer_append(out, random_line(bytes_after(input, start), rng));
        buffer_append(out, line);
    } else if (choice > 1) {
        if (!mutate_json(line, rng, out)) mutate_bytes((Bytes){line.data, line.size - 1}, 200, out);
        buffer_append_byte(out, '\n');
    }
    buffer_append(out, bytes_after(input, start + line.size));
    return true;
}
