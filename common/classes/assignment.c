#include "common/classes/assignment.h"

#include "common/base/utf8.h"

Assignment *assignment_list_find(const AssignmentList *assignments, uint32_t id) {
    for (size_t i = 0; i < assignments->count; i++)
        if (assignments->items[i].id == id) return &assignments->items[i];
    return NULL;
}

const char *assignment_stage_name(AssignmentStage stage) {
    static const char *const names[] = {"homework", "planned", "running", "over"};
    return names[stage];
}

Message assignment_to_message(const Assignment *assignment) {
    return (Message){MSG_ASSIGNMENT,
                     .assignment = {assignment->id, assignment->lesson, assignment->scene,
                                    assignment->title, assignment->unit, assignment->is_turn_based,
                                    assignment->has_best_cost, assignment->best_cost,
                                    assignment->stage, assignment->due, assignment->seconds,
                                    assignment->is_withdrawn}};
}

Assignment assignment_from_message(const Message *message) {
    Assignment assignment = {.id = message->assignment.id,
                             .lesson = message->assignment.lesson,
                             .unit = message->assignment.unit,
                             .is_turn_based = message->assignment.turn_based,
                             .has_best_cost = message->assignment.has_best_cost,
                             .best_cost = message->assignment.best_cost,
                             .stage = message->assignment.stage,
                             .due = message->assignment.due,
                             .seconds = message->assignment.seconds,
                             .is_withdrawn = message->assignment.withdrawn};
    text_copy(assignment.scene, sizeof assignment.scene, message->assignment.scene);
    text_copy(assignment.title, sizeof assignment.title, message->assignment.title);
    return assignment;
}
