#include "common/scene/schema.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

typedef struct {
    cJSON *parent, *node;
} Place;

typedef LIST_OF(Place) Places;

/* Every value of the shipped scenes, and of the schema, which has the ends of each range. */
static Places examples, schema_parts;

static void list_places(cJSON *parent, Places *places) {
    for (cJSON *node = parent->child; node; node = node->next) {
        assert_true(LIST_PUSH(*places, ((Place){parent, node})));
        list_places(node, places);
    }
}

static void gather_examples(void) {
    if (examples.count > 0) return;
    for (size_t i = 0; i < shipped_count(); i++)
        list_places(cJSON_Parse(buffer_text(&shipped_scene(i)->canonical)), &examples);
    list_places(scene_schema(), &schema_parts);
}

static Place any_of(const Places *places, Rng *rng) {
    return places->items[rng_below(rng, (uint32_t)places->count)];
}

static bool same_key(const cJSON *a, const cJSON *b) {
    return a->string && b->string && strcmp(a->string, b->string) == 0;
}

/* One with the same key, if there is any. */
static Place namesake(const Places *places, const cJSON *node, Rng *rng) {
    size_t count = places->count;
    if (count == 0) abort();
    size_t start = rng_below(rng, (uint32_t)count), i = 0;
    while (i < count && !same_key(places->items[(start + i) % count].node, node)) i++;
    return places->items[(start + i) % count];
}

static double other_number(const cJSON *node, Rng *rng) {
    static const double notable[] = {0,    1,      -1,  2,    3,    0.5,   0.01, 0.001,
                                     1e-9, 1e-200, 16,  40,   64,   65,    90,   180,
                                     255,  256,    360, 1000, 2048, 65536, 1e9,  1e300};
    const cJSON *rule = namesake(&schema_parts, node, rng).node;
    const cJSON *end = cJSON_GetObjectItem(rule, rng_below(rng, 2) ? "minimum" : "maximum");
    uint32_t way = rng_below(rng, 6);
    if (way < 2 && cJSON_IsNumber(end)) return end->valuedouble;
    if (way == 2) return node->valuedouble * rng_between(rng, -2, 2);
    if (way == 3) return node->valuedouble + rng_below(rng, 3) - 1;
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

static cJSON *other_value(const cJSON *node, const Places *own, Rng *rng) {
    uint32_t way = rng_below(rng, 8);
    if (way == 0) return cJSON_Duplicate(namesake(own, node, rng).node, true);
    if (way > 1 && cJSON_IsNumber(node)) return cJSON_CreateNumber(other_number(node, rng));
    if (way > 1 && cJSON_IsBool(node)) return cJSON_CreateBool(cJSON_IsFalse(node));
    if (way > 4 && cJSON_IsString(node)) return other_text(node, rng);
    return cJSON_Duplicate(namesake(&examples, node, rng).node, true);
}

static void repeat(Place place, Rng *rng) {
    for (uint32_t count = rng_below(rng, 4) ? 1 : rng_below(rng, 130); count > 0; count--) {
        cJSON *copy = cJSON_Duplicate(place.node, true);
        const cJSON *first = copy->child;
        char name[16];
        snprintf(name, sizeof name, "n%u", count);
        /* It is most often a name, which must differ. */
        if (cJSON_IsObject(copy) && cJSON_IsString(first) && rng_below(rng, 64))
            cJSON_SetValuestring(copy->child, name);
        cJSON_AddItemToArray(place.parent, copy);
    }
}

/* Adds a key that is found beside this one elsewhere. */
static void add_neighbour(Place place, Rng *rng) {
    const cJSON *object = namesake(&examples, place.node, rng).parent;
    const cJSON *added =
        cJSON_GetArrayItem(object, (int)rng_below(rng, (uint32_t)cJSON_GetArraySize(object)));
    if (!added->string) return;
    cJSON_DeleteItemFromObject(place.parent, added->string);
    cJSON *value = cJSON_IsNumber(added) ? cJSON_CreateNumber(other_number(added, rng))
                                         : cJSON_Duplicate(added, true);
    cJSON_AddItemToObject(place.parent, added->string, value);
}

static void change(const Places *places, Rng *rng) {
    Place place = any_of(places, rng);
    uint32_t way = rng_below(rng, 10);
    if (way == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(place.parent, place.node));
    } else if (way < 3) {
        (cJSON_IsArray(place.parent) ? repeat : add_neighbour)(place, rng);
    } else {
        cJSON *value = other_value(place.node, places, rng);
        cJSON_free(value->string);
        value->string = place.node->string;
        place.node->string = NULL;
        cJSON_ReplaceItemViaPointer(place.parent, place.node, value);
    }
}

bool mutate_json(Bytes input, Rng *rng, Buffer *out) {
    gather_examples();
    cJSON *tree = cJSON_ParseWithLength((const char *)input.data, input.size);
    Places places = {0};
    if (tree) list_places(tree, &places);
    if (places.count > 0) {
        change(&places, rng);
        char *text = cJSON_PrintUnformatted(tree);
        buffer_append_text(out, text ? text : "");
        cJSON_free(text);
    }
    cJSON_Delete(tree);
    free(places.items);
    return places.count > 0;
}

/* The line around a random place, with its ending. */
static Bytes any_line(Bytes text, Rng *rng) {
    size_t start = rng_below(rng, (uint32_t)text.size), end = start;
    while (start > 0 && text.data[start - 1] != '\n') start--;
    while (end < text.size && text.data[end++] != '\n') continue;
    return (Bytes){text.data + start, end - start};
}

bool mutate_lines(Bytes input, Rng *rng, Buffer *out) {
    if (input.size == 0) return false;
    Bytes line = any_line(input, rng);
    size_t start = (size_t)(line.data - input.data);
    if (start == 0) return false;
    buffer_append(out, (Bytes){input.data, start});
    uint32_t way = rng_below(rng, 6);
    if (way == 1) {
        buffer_append(out, any_line(bytes_after(input, start), rng));
        buffer_append(out, line);
    } else if (way > 1) {
        if (!mutate_json(line, rng, out)) mutate_bytes((Bytes){line.data, line.size - 1}, 200, out);
        buffer_append_byte(out, '\n');
    }
    buffer_append(out, bytes_after(input, start + line.size));
    return true;
}
