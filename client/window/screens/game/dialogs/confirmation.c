#include "client/window/screens/game/dialogs/confirmation.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"

enum { WIDTH = 440 };

Answer confirmation_dialog(Ui *ui, Question question) {
    Card card = dialog_begin(ui, (DialogDef){question.title, WIDTH, .is_question = true});
    card_long_text(ui, &card, question.text, plain_style(TEXT_BODY, 0));
    card_scroll_end(ui, &card);
    card_row(&card, GAP / 2.0);
    const Button answers[] = {{"confirm", question.answer, true, .key = BIND_CONFIRM},
                              {.id = "close", _("Cancel")}};
    int pressed = card_buttons(ui, &card, answers, COUNT_OF(answers));
    if (dialog_end(ui, &card) || pressed == 1) return ANSWER_NO;
    return pressed == 0 ? ANSWER_YES : ANSWER_NONE;
}
