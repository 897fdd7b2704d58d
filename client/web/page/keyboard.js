// Decides which keys are the game's, and which stay the browser's or a text field's.

import { element } from "./document.js";
import { deliver, enqueue } from "./events.js";

const BROWSER_KEYS = ["Tab", "F5", "F11", "F12"];
const KEYS_THAT_LEAVE_A_FIELD = /^(Enter|Escape|PageUp|PageDown|ArrowUp|ArrowDown|F\d+)$/;
// With Ctrl, these undo, redo, open a file and copy. They are positions as well as letters, for
// layouts that have no Latin letters.
const SHORTCUT_LETTERS = /^[zyoc]$/i;
const SHORTCUT_POSITIONS = /^Key[ZYOC]$/;
const INPUT_METHOD_KEY_CODE = 229;

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function belongsToGame(event) {
    const { key, code } = event;
    // A password manager's filling of a field is a key event without a key.
    if (!key || !element("cover").hidden) return false;
    if (BROWSER_KEYS.includes(key) || event.altKey) return false;
    if (event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE) return false;
    if (event.target instanceof HTMLElement && event.target.classList.contains("field"))
        return KEYS_THAT_LEAVE_A_FIELD.test(key);
    if (!event.ctrlKey && !event.metaKey) return true;
    return SHORTCUT_LETTERS.test(key) || (key > "\u024f" && SHORTCUT_POSITIONS.test(code));
}

/**
 * @param {string} type
 * @param {KeyboardEvent} event
 * @returns {import("./events.js").QueuedEvent}
 */
function describe(type, { code, key, repeat, shiftKey, ctrlKey, altKey, metaKey }) {
    return { type, code, key, repeat, shift: shiftKey, ctrl: ctrlKey, alt: altKey, meta: metaKey };
}

export function listenToKeyboard() {
    addEventListener("keydown", (event) => {
        if (!belongsToGame(event)) return;
        event.preventDefault();
        (event.repeat ? enqueue : deliver)(describe("keyDown", event));
    });
    addEventListener("keyup", (event) => {
        // Otherwise Space would press a focused button a second time.
        if (belongsToGame(event)) event.preventDefault();
        enqueue(describe("keyUp", event));
    });
    addEventListener("focus", () => enqueue({ type: "focusGained" }));
    addEventListener("blur", () => enqueue({ type: "focusLost" }));
}
