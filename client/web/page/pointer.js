// Turns the mouse, the wheel and the fingers into the program's events.

import { stage } from "./document.js";
import { deliver, enqueue } from "./events.js";

// These are the program's numbers for a MouseEvent's buttons 0, 1 and 2.
const BUTTONS = [1, 2, 3];

// A touchpad makes a step of the first distance. A mouse's notch is about the second, and a browser
// adds up the notches that fall in one frame.
const PIXELS_PER_WHEEL_STEP = 50;
const PIXELS_PER_NOTCH = 120;

/** @type {Set<number>} */
const fingers = new Set();
let hasPressed = false;
let pointerType = "";

/** @returns {boolean} whether the last pointer was a finger, or a pen, which counts as one */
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

/**
 * After a tap on a field, the browser imitates a mouse.
 * @param {MouseEvent} event
 * @returns {boolean}
 */
function isMouseButton(event) {
    return !isTouching() && event.button < BUTTONS.length;
}

function listenToMouse() {
    stage.addEventListener("mousedown", (event) => {
        if (isOnField(event)) return;
        // The program decides where the focus goes.
        event.preventDefault();
        window.focus();
        if (hasPressed && isMouseButton(event)) deliver(describe("pointerDown", event));
    });
    // A drag goes on beyond the page's edge, where only the window hears of it.
    addEventListener("mouseup", (event) => {
        if (isMouseButton(event)) deliver(describe("pointerUp", event));
    });
    addEventListener("mousemove", (event) => {
        if (!isTouching()) enqueue(describe("pointerMoved", event));
    });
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
        const steps = Math.max(1, Math.round(Math.abs(unusedPixels) / PIXELS_PER_NOTCH));
        enqueue({ type: "wheel", dy: Math.sign(unusedPixels) * steps });
        unusedPixels = 0;
    }, { passive: false });
}

/**
 * @param {string} type
 * @param {PointerEvent} event
 * @returns {import("./events.js").QueuedEvent}
 */
function describeFinger(type, { pointerId, clientX, clientY, timeStamp }) {
    return { type, finger: pointerId, x: clientX, y: clientY, seconds: timeStamp / 1000 };
}

/** @param {PointerEvent} event */
function onFingerDown(event) {
    // A field needs the browser's own tap, which brings up the keyboard and places the caret.
    if (!isOnField(event)) {
        event.preventDefault();
        // The element under the finger may be removed before the finger lifts.
        stage.setPointerCapture(event.pointerId);
    }
    fingers.add(event.pointerId);
    enqueue(describeFinger("fingerDown", event));
}

function listenToFingers() {
    stage.addEventListener("pointerdown", (event) => {
        // The events that a browser makes up for a screen reader have no real pointer.
        hasPressed = event.pointerId >= 0 && event.pointerType !== "";
        pointerType = event.pointerType;
        if (hasPressed && isTouching()) onFingerDown(event);
    });
    addEventListener("pointermove", (event) => {
        pointerType = event.pointerType;
        if (fingers.has(event.pointerId)) enqueue(describeFinger("fingerMoved", event));
    });
    // Only the lifting of a finger counts as the user's gesture.
    addEventListener("pointerup", (event) => {
        if (fingers.delete(event.pointerId)) deliver(describeFinger("fingerUp", event));
    });
    addEventListener("pointercancel", (event) => {
        if (fingers.delete(event.pointerId)) enqueue(describeFinger("fingerCancelled", event));
    });
    // This keeps the browser from following a tap with a click on what has appeared under it.
    stage.addEventListener("touchstart", (event) => {
        if (!isOnField(event) && event.cancelable) event.preventDefault();
    }, { passive: false });
    // Safari zooms the page with these, whatever the style sheet says.
    stage.addEventListener("gesturestart", (event) => event.preventDefault());
}

export function listenToPointer() {
    listenToMouse();
    listenToFingers();
}
