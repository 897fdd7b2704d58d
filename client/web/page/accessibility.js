// Real elements that lie over the canvas and mirror its texts and controls, for screen readers, for
// the Tab key and for on-screen keyboards. Whatever comes from the program is set only as text.

import { element, stage } from "./document.js";
import { deliver, enqueue } from "./events.js";
import { isFromPointer } from "./pointer.js";

/**
 * client/window/ui/accessible_tree.c writes these. A text or a heading has only the first three.
 * @typedef {{
 *     role: "text" | "heading" | "button" | "checkbox" | "slider" | "field" | "password",
 *     label: string, area: number[],
 *     id: string, focused: boolean, dimmed: boolean, on: boolean,
 *     text: string, placeholder: string, textSize: number, number: boolean, signed: boolean,
 *     keepsLineBreaks: boolean, value: number, min: number, max: number, step: number,
 * }} AccessibleNode
 */

const TAGS = { text: "p", heading: "h2", button: "button", checkbox: "button", slider: "input",
    field: "input", password: "input" };
const INPUT_TYPES = { text: "", heading: "", button: "button", checkbox: "button", slider: "range",
    field: "text", password: "password" };

// An iPhone zooms the page to a field with smaller text, so the field is scaled down instead.
const FIELD_TEXT_SIZE = 16;
const MAX_NARRATION_LINES = 20;

const controls = element("controls");

/** @type {Map<string, HTMLElement>} */
let elements = new Map();
/** @type {HTMLElement | undefined} */
let focusedByProgram;
let isUpdating = false;
let isComposing = false;

/**
 * @param {HTMLElement} target
 * @param {string} name
 * @param {string | undefined} value undefined removes the attribute
 */
function setAttribute(target, name, value) {
    if (value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/**
 * @param {AccessibleNode} node
 * @returns {HTMLElement}
 */
function create({ role, id, keepsLineBreaks }) {
    // An input element would turn pasted line breaks into spaces.
    const made = document.createElement(keepsLineBreaks ? "textarea" : TAGS[role]);
    if (!keepsLineBreaks) setAttribute(made, "type", INPUT_TYPES[role] || undefined);
    setAttribute(made, "data-control", id);
    // Without this, Safari's Tab key skips buttons.
    if (id) made.tabIndex = 0;
    if (role === "checkbox") made.setAttribute("role", "checkbox");
    if (role === "field" || role === "password") {
        Object.assign(made, { className: "field", dir: "auto", autocomplete: "off" });
        made.spellcheck = id === "chat";
        // A phone would otherwise rewrite names and addresses as if they were words.
        made.setAttribute("autocorrect", id === "chat" ? "on" : "off");
        made.setAttribute("enterkeyhint", id === "chat" ? "send" : "done");
    }
    return made;
}

/**
 * The keyboard of digits on an iPhone or an iPad has no minus sign.
 * @param {AccessibleNode} node
 * @returns {string | undefined}
 */
function inputModeOf({ number, signed }) {
    const isApple = CSS.supports("-webkit-touch-callout", "none");
    return number && !(signed && isApple) ? "decimal" : undefined;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {AccessibleNode} node
 */
function updateInput(input, node) {
    setAttribute(input, "aria-label", node.label);
    if (node.role === "slider" && input instanceof HTMLInputElement) {
        for (const name of /** @type {const} */ (["min", "max", "step"]))
            setAttribute(input, name, String(node[name]));
        setAttribute(input, "aria-valuetext", node.text);
        input.valueAsNumber = node.value;
        return;
    }
    setAttribute(input, "placeholder", node.placeholder);
    setAttribute(input, "inputmode", inputModeOf(node));
    if (input.value === node.text || isComposing) return;
    const wasCutShort = input.value.startsWith(node.text);
    const caret = input.selectionStart;
    input.value = node.text;
    if (wasCutShort && input === document.activeElement) input.setSelectionRange(caret, caret);
}

/**
 * @param {HTMLElement} target
 * @param {AccessibleNode} node
 */
function update(target, node) {
    const [x, y, width, height] = node.area;
    const scale = node.textSize ? node.textSize / FIELD_TEXT_SIZE : 1;
    Object.assign(target.style, { left: `${x}px`, top: `${y}px`,
        width: `${width / scale}px`, height: `${height / scale}px` });
    if (node.textSize) target.style.transform = `scale(${scale})`;
    if (node.keepsLineBreaks) target.style.lineHeight = target.style.height;
    if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)
        updateInput(target, node);
    else if (target.textContent !== node.label) target.textContent = node.label;
    setAttribute(target, "aria-disabled", node.dimmed ? "true" : undefined);
    if (node.role === "checkbox") setAttribute(target, "aria-checked", String(node.on));
    else setAttribute(target, "aria-current", node.on ? "true" : undefined);
}

/**
 * An element is kept for as long as its node is there, so that a screen reader keeps its place.
 * @param {AccessibleNode[]} nodes
 * @returns {HTMLElement[]} the element of each node
 */
function matchElements(nodes) {
    const old = elements;
    elements = new Map();
    const matched = nodes.map((node) => {
        let key = `${node.role} ${node.id}`;
        while (elements.has(key)) key += "+";
        const target = old.get(key) || create(node);
        elements.set(key, target);
        old.delete(key);
        return target;
    });
    old.forEach((unused) => unused.remove());
    return matched;
}

/**
 * Moving an element would take the focus from it, so the others are moved around that one.
 * @param {HTMLElement[]} ordered
 */
function arrange(ordered) {
    let next = controls.firstElementChild;
    for (const target of ordered) {
        if (target === next || target === document.activeElement) next = target.nextElementSibling;
        else controls.insertBefore(target, next);
    }
}

/** @param {AccessibleNode[]} nodes */
function publish(nodes) {
    isUpdating = true;
    const hadFocus = controls.contains(document.activeElement);
    const ordered = matchElements(nodes);
    nodes.forEach((node, index) => update(ordered[index], node));
    arrange(ordered);
    const wanted = ordered.find((_, index) => nodes[index].focused);
    const hasLostFocus = hadFocus && !controls.contains(document.activeElement);
    if (wanted !== focusedByProgram || hasLostFocus)
        (wanted || stage).focus({ preventScroll: true });
    focusedByProgram = wanted;
    isUpdating = false;
}

/** @param {string} text */
function announce(text) {
    const narration = element("narration");
    narration.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (narration.children.length > MAX_NARRATION_LINES) narration.children[0].remove();
}

/**
 * @param {Event} event
 * @returns {string}
 */
function controlOf({ target }) {
    return (target instanceof HTMLElement && target.dataset.control) || "";
}

/**
 * @param {import("./program.js").Program} program
 * @returns {WebAssembly.ModuleImports}
 */
export function accessibilityImports(program) {
    /** @type {AccessibleNode[]} */
    let nodes = [];
    /** @param {Event} event */
    const onEdited = (event) => {
        const input = /** @type {HTMLInputElement} */ (event.target);
        const before = nodes;
        const isHandled = deliver({ type: "controlChanged", control: controlOf(event),
            text: input.value, value: input.valueAsNumber });
        // If the program's text has not changed, what was typed did not fit, and must go.
        if (isHandled && nodes === before) publish(nodes);
    };
    controls.addEventListener("input", onEdited);
    controls.addEventListener("compositionstart", () => (isComposing = true));
    controls.addEventListener("compositionend", (event) => {
        isComposing = false;
        onEdited(event);
    });
    controls.addEventListener("click", (event) => {
        if (!isFromPointer(event) && event.target instanceof HTMLButtonElement)
            deliver({ type: "controlPressed", control: controlOf(event) });
    });
    stage.addEventListener("focusin", (event) => {
        if (!isUpdating) enqueue({ type: "controlFocused", control: controlOf(event) });
    });
    return {
        /** @param {number} json */
        publish: (json) => publish((nodes = JSON.parse(program.text(json)))),
        /** @param {number} text */
        announce: (text) => announce(program.text(text)),
    };
}
