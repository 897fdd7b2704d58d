#include "client/window/ui/accessible_tree.h"

#include "common/json/values.h"
#include "common/json/writer.h"

#include <math.h>
#include <stdlib.h>

static const char *const role_names[] = {"text",   "heading", "button",  "checkbox",
                                         "slider", "field",   "password"};

static void free_node(AccessibleNode *node) {
    buffer_free(&node->id);
    buffer_free(&node->label);
    buffer_free(&node->text);
    buffer_free(&node->placeholder);
}

void accessible_tree_clear(AccessibleTree *tree) {
    while (tree->nodes.count > 0) free_node(&tree->nodes.items[--tree->nodes.count]);
}

void accessible_tree_free(AccessibleTree *tree) {
    accessible_tree_clear(tree);
    free(tree->nodes.items);
    *tree = (AccessibleTree){0};
}

static Buffer take_text(const char **text) {
    Buffer copy = {0};
    buffer_append_text(&copy, *text);
    *text = NULL;
    return copy;
}

void accessible_tree_add(AccessibleTree *tree, Section section, Widget widget, bool has_focus) {
    AccessibleNode node = {widget, section, .has_focus = has_focus};
    node.id = take_text(&node.widget.id);
    node.label = take_text(&node.widget.label);
    node.text = take_text(&node.widget.text);
    node.placeholder = take_text(&node.widget.placeholder);
    if (!LIST_PUSH(tree->nodes, node)) free_node(&node);
}

static bool lies_on(const AccessibleNode *text, const AccessibleNode *control) {
    Rect area = text->widget.area;
    return text->widget.role <= WIDGET_HEADING && text->section == control->section &&
           rect_contains(control->widget.area, area.x + area.width / 2, area.y + area.height / 2);
}

/* Leaves the texts empty. */
static void absorb_texts(AccessibleTree *tree, AccessibleNode *control) {
    bool needs_label = control->label.size == 0;
    for (size_t i = 0; i < tree->nodes.count; i++) {
        AccessibleNode *text = &tree->nodes.items[i];
        if (text->label.size == 0 || !lies_on(text, control)) continue;
        if (needs_label)
            buffer_printf(&control->label, "%s%s", control->label.size > 0 ? ", " : "",
                          buffer_text(&text->label));
        buffer_clear(&text->label);
    }
}

void accessible_tree_finish(AccessibleTree *tree) {
    for (size_t i = 0; i < tree->nodes.count; i++)
        if (tree->nodes.items[i].widget.role > WIDGET_HEADING)
            absorb_texts(tree, &tree->nodes.items[i]);
    for (size_t i = tree->nodes.count; i-- > 0;) {
        AccessibleNode *node = &tree->nodes.items[i];
        if (node->widget.role > WIDGET_HEADING || node->label.size > 0) continue;
        free_node(node);
        LIST_REMOVE(tree->nodes, i);
    }
}

static void add_node(const AccessibleNode *node, double points_per_unit, cJSON *json) {
    const Widget *widget = &node->widget;
    const double sides[] = {widget->area.x, widget->area.y, widget->area.width,
                            widget->area.height};
    cJSON_AddStringToObject(json, "role", role_names[widget->role]);
    cJSON_AddStringToObject(json, "label", buffer_text(&node->label));
    cJSON *area = cJSON_AddArrayToObject(json, "area");
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        cJSON_AddItemToArray(area, cJSON_CreateNumber(round(sides[i] * points_per_unit)));
    if (widget->role <= WIDGET_HEADING) return;
    cJSON_AddStringToObject(json, "id", buffer_text(&node->id));
    cJSON_AddBoolToObject(json, "focused", node->has_focus);
    cJSON_AddBoolToObject(json, "dimmed", widget->is_dimmed);
    cJSON_AddBoolToObject(json, "on", widget->is_on);
    if (widget->role >= WIDGET_SLIDER)
        cJSON_AddStringToObject(json, "text", buffer_text(&node->text));
    if (widget->role >= WIDGET_FIELD) {
        cJSON_AddStringToObject(json, "placeholder", buffer_text(&node->placeholder));
        json_add_real(json, "textSize", widget->text_size * points_per_unit);
        cJSON_AddBoolToObject(json, "number", widget->is_number);
        cJSON_AddBoolToObject(json, "signed", widget->is_signed);
        cJSON_AddBoolToObject(json, "keepsLineBreaks", widget->keeps_line_breaks);
    } else if (widget->role == WIDGET_SLIDER) {
        json_add_real(json, "value", widget->value);
        json_add_real(json, "min", widget->min);
        json_add_real(json, "max", widget->max);
        json_add_real(json, "step", widget->step);
    }
}

void accessible_tree_write(const AccessibleTree *tree, double points_per_unit, Buffer *out) {
    cJSON *json = cJSON_CreateArray();
    for (Section section = SECTION_RULES; section <= SECTION_CHAT; section++)
        for (size_t i = 0; i < tree->nodes.count; i++)
            if (tree->nodes.items[i].section == section)
                add_node(&tree->nodes.items[i], points_per_unit, json_add_object(json));
    json_write_compact(out, json);
    cJSON_Delete(json);
}
