// Gamepads, which a browser only lets a page poll.

import { enqueue } from "./events.js";

// For each of the program's buttons in client/window/platform/keys.h, its number in the browser.
const BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const STICK_AXES = 4;
const TRIGGER_BUTTONS = [6, 7];

/** @typedef {{buttons: boolean[], axes: number[]}} GamepadState */

/** @type {GamepadState} */
const AT_REST = { buttons: BUTTONS.map(() => false), axes: [0, 0, 0, 0, 0, 0] };

/** @type {Map<number, GamepadState>} */
let states = new Map();

/**
 * @param {Gamepad} pad
 * @returns {GamepadState}
 */
function read({ buttons, axes }) {
    /** @type {(index: number) => {pressed: boolean, value: number}} */
    const button = (index) => buttons[index] || { pressed: false, value: 0 };
    return {
        buttons: BUTTONS.map((index) => button(index).pressed),
        axes: AT_REST.axes.map((_, axis) =>
            axis < STICK_AXES ? axes[axis] || 0 : button(TRIGGER_BUTTONS[axis - STICK_AXES]).value),
    };
}

/**
 * @param {GamepadState} before
 * @param {GamepadState} now
 */
function enqueueChanges(before, now) {
    now.buttons.forEach((isDown, button) => {
        if (isDown !== before.buttons[button])
            enqueue({ type: isDown ? "gamepadDown" : "gamepadUp", button });
    });
    now.axes.forEach((value, axis) => {
        if (value !== before.axes[axis]) enqueue({ type: "gamepadAxis", axis, value });
    });
}

/** Call this before each frame. */
export function pollGamepads() {
    const before = states;
    states = new Map();
    for (const pad of navigator.getGamepads ? navigator.getGamepads() : []) {
        // Nothing is known of the buttons of a device with another mapping.
        if (pad && pad.mapping === "standard") states.set(pad.index, read(pad));
    }
    states.forEach((now, index) => enqueueChanges(before.get(index) || AT_REST, now));
    before.forEach((last, index) => {
        if (states.has(index)) return;
        enqueueChanges(last, AT_REST);
        enqueue({ type: "gamepadRemoved" });
    });
}

/** @returns {WebAssembly.ModuleImports} */
export function gamepadImports() {
    return {
        count: () => states.size,
        /** @type {(pad: number, axis: number) => number} */
        axis: (pad, axis) => [...states.values()][pad].axes[axis],
    };
}
