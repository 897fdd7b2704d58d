// The queue of input events, which client/web/platform/events.c reads, and the clipboard.

/**
 * Positions are in CSS pixels. `code` and `key` are those of a KeyboardEvent.
 * @typedef {{
 *     type: string,
 *     code?: string, key?: string, repeat?: boolean,
 *     shift?: boolean, ctrl?: boolean, alt?: boolean, meta?: boolean,
 *     button?: number, clicks?: number, x?: number, y?: number, dx?: number, dy?: number,
 *     finger?: number, seconds?: number,
 *     axis?: number, value?: number, text?: string, control?: string,
 * }} QueuedEvent
 */

/** @type {QueuedEvent[]} */
const queue = [];

let handleInput = () => false;

/**
 * Leaves an event for the next frame.
 * @param {QueuedEvent} event
 */
export function enqueue(event) {
    queue.push(event);
}

/**
 * Has the program handle an event at once, while the browser still counts it as the user's gesture.
 * @param {QueuedEvent} event
 * @returns {boolean} false if the program was busy, so that the event waits for the next frame
 */
export function deliver(event) {
    enqueue(event);
    return handleInput();
}

/**
 * A page on plain http has no navigator.clipboard, and can only copy what is selected.
 * @param {string} text
 * @returns {boolean}
 */
function copy(text) {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const holder = Object.assign(document.createElement("textarea"),
        { value: text, readOnly: true, className: "offscreen" });
    document.body.append(holder);
    holder.select();
    const isCopied = document.execCommand("copy");
    holder.remove();
    focused.focus({ preventScroll: true });
    return isCopied;
}

/**
 * @param {import("./program.js").Program} program
 * @param {() => boolean} onInput asks the program to handle the queued events
 * @returns {WebAssembly.ModuleImports}
 */
export function eventImports(program, onInput) {
    handleInput = onInput;
    return {
        /** @param {number} buffer */
        next(buffer) {
            const event = queue.shift();
            if (event) program.append(buffer, JSON.stringify(event));
            return event !== undefined;
        },
        /** @param {number} text */
        copy: (text) => copy(program.text(text)),
        prefers_touch: () => matchMedia("(pointer: coarse)").matches,
    };
}
