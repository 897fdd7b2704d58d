/* The class's settings: its switches, its name, its codes and its deletion. A ClassSettingsPage
 * starts as all zeroes, and owns nothing. */
#pragma once

#include "client/window/screens/classes/teacher/parts.h"

typedef enum {
    CLASS_DIALOG_NONE,
    CLASS_DIALOG_RENAME,
    CLASS_DIALOG_TEACHER_CODE,
    CLASS_DIALOG_NEW_TEACHER_CODE,
    CLASS_DIALOG_SIGN_OUT,
    CLASS_DIALOG_NEW_CLASS_CODE,
    CLASS_DIALOG_DELETE,
} ClassDialog;

typedef struct {
    ClassDialog dialog;
    RenameDialog rename;
    bool is_code_copied;
    uint32_t new_code_request;
} ClassSettingsPage;

void class_settings_page_show(ClassSettingsPage *page, ScreenContext *ctx, Rect area);
