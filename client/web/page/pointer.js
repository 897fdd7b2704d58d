// Turns the mouse, the wheel and one finger into the program's pointer events.

import { stage } from "./document.js";
import { deliver, enqueue } from "./events.js";

// These are the program's numbers for a MouseEvent's buttons 0, 1 and 2.
const BUTTONS = [1, 2, 3];
const LEFT = 1;

const PIXELS_PER_WHEEL_STEP = 50;
const PIXELS_PER_SWIPE_STEP = 48;
// A finger that has moved this far, or rested this long on the scene, is no longer a tap.
const TAP_RADIUS = 10;
const HOLD_MS = 250;

/**
 * @typedef {object} Finger
 * @property {number} id
 * @property {"undecided" | "dragging" | "scrolling"} state
 * @property {number} x where it came down
 * @property {number} y
 * @property {number} scrolledY
 * @property {boolean} isOnControl
 * @property {number} timer
 */

/** @type {Finger | undefined} */
let finger;
let hasPressed = false;
let pointerType = "";

/** @returns {boolean} whether the last press was a finger's, or a pen's, which counts as one */
export function isTouching() {
    return pointerType === "touch" || pointerType === "pen";
}

/**
 * A click that follows a real press has been handled by its position. Any other comes from a screen
 * reader, or from a script that acts for one.
 * @param {MouseEvent} click
 * @returns {boolean}
 */
export function isFromPointer(click) {
    const wasPressed = hasPressed && click.detail > 0;
    hasPressed = false;
    return wasPressed;
}

/**
 * @param {Event} event
 * @returns {boolean}
 */
function isOnField(event) {
    return event.target instanceof HTMLElement && event.target.classList.contains("field");
}

/**
 * @param {string} type
 * @param {MouseEvent} event
 * @returns {import("./events.js").QueuedEvent}
 */
function describe(type, event) {
    return { type, x: event.clientX, y: event.clientY, dx: event.movementX, dy: event.movementY,
        button: BUTTONS[event.button], clicks: event.detail };
}

function listenToMouse() {
    stage.addEventListener("mousedown", (event) => {
        if (isOnField(event)) return;
        // The program decides where the focus goes.
        event.preventDefault();
        window.focus();
        if (hasPressed && BUTTONS[event.button]) deliver(describe("pointerDown", event));
    });
    // A drag goes on beyond the page's edge, where only the window hears of it.
    addEventListener("mouseup", (event) => {
        if (BUTTONS[event.button]) deliver(describe("pointerUp", event));
    });
    addEventListener("mousemove", (event) => enqueue(describe("pointerMoved", event)));
    stage.addEventListener("mouseleave", () => enqueue({ type: "pointerLeft" }));
    stage.addEventListener("contextmenu", (event) => isOnField(event) || event.preventDefault());

    let unusedPixels = 0;
    stage.addEventListener("wheel", (event) => {
        // With Ctrl it zooms the page, and sideways it may be a swipe that goes back.
        if (event.ctrlKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
        event.preventDefault();
        const isByPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
        unusedPixels += event.deltaY * (isByPixels ? 1 : PIXELS_PER_WHEEL_STEP);
        if (Math.abs(unusedPixels) < PIXELS_PER_WHEEL_STEP) return;
        enqueue({ type: "wheel", dy: Math.sign(unusedPixels) });
        unusedPixels = 0;
    }, { passive: false });
}

/** @param {Finger} pressing */
function beginDrag(pressing) {
    pressing.state = "dragging";
    enqueue({ type: "pointerDown", x: pressing.x, y: pressing.y, button: LEFT, clicks: 1 });
}

/** @param {PointerEvent} event */
function onFingerDown(event) {
    if (finger || isOnField(event)) return;
    // This keeps the browser from imitating a mouse afterwards.
    event.preventDefault();
    const { pointerId: id, clientX: x, clientY: y, target } = event;
    const isOnControl = target instanceof HTMLElement && target.parentElement !== stage;
    /** @type {Finger} */
    const pressing = { id, state: "undecided", x, y, scrolledY: y, isOnControl, timer: 0 };
    if (!isOnControl) pressing.timer = setTimeout(() => beginDrag(pressing), HOLD_MS);
    finger = pressing;
    stage.setPointerCapture(id);
    enqueue({ type: "pointerMoved", x, y });
}

/** @param {PointerEvent} event */
function onFingerMoved({ pointerId, clientX: x, clientY: y }) {
    if (!finger || finger.id !== pointerId) return;
    if (finger.state === "undecided" && Math.hypot(x - finger.x, y - finger.y) > TAP_RADIUS) {
        clearTimeout(finger.timer);
        if (finger.isOnControl) finger.state = "scrolling";
        else beginDrag(finger);
    }
    if (finger.state === "dragging") enqueue({ type: "pointerMoved", x, y });
    const steps = Math.trunc((finger.scrolledY - y) / PIXELS_PER_SWIPE_STEP);
    if (finger.state !== "scrolling" || steps === 0) return;
    finger.scrolledY -= steps * PIXELS_PER_SWIPE_STEP;
    enqueue({ type: "wheel", dy: steps });
}

/**
 * A tap is pressed only as the finger lifts, because only that counts as the user's gesture.
 * @param {PointerEvent} event
 */
function onFingerUp({ type, pointerId, clientX, clientY }) {
    if (!finger || finger.id !== pointerId) return;
    clearTimeout(finger.timer);
    const isTap = finger.state === "undecided" && type === "pointerup";
    const { x, y } = isTap || type !== "pointerup" ? finger : { x: clientX, y: clientY };
    if (isTap) beginDrag(finger);
    if (finger.state === "dragging") deliver({ type: "pointerUp", x, y, button: LEFT, clicks: 1 });
    enqueue({ type: "pointerLeft" });
    finger = undefined;
}

export function listenToPointer() {
    listenToMouse();
    stage.addEventListener("pointerdown", (event) => {
        // The events that a browser makes up for a screen reader have no real pointer.
        hasPressed = event.pointerId >= 0 && event.pointerType !== "";
        pointerType = event.pointerType;
        if (hasPressed && isTouching()) onFingerDown(event);
    });
    stage.addEventListener("pointermove", onFingerMoved);
    stage.addEventListener("pointerup", onFingerUp);
    stage.addEventListener("pointercancel", onFingerUp);
    // The tap has been handled, and its click must not reach what has appeared under the finger.
    stage.addEventListener("touchend", (event) => {
        if (!isOnField(event) && event.cancelable) event.preventDefault();
    });
}
