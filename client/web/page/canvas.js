// The canvas's size and safe area, full screen and the pointer lock. The program asks for the last
// two in every frame, and is told when the browser refuses or ends one.

import { showProblem } from "./cover.js";
import { element, stage } from "./document.js";
import { enqueue } from "./events.js";
import { isTouching } from "./pointer.js";

/** A mode of the browser's that a page can only ask for. */
class Mode {
    /**
     * @param {string} name of its events, without "change" or "error"
     * @param {string} endedType the event that tells the program that the mode is off
     * @param {{isOn: () => boolean, enter: () => unknown, exit: () => unknown}} browser
     */
    constructor(name, endedType, browser) {
        this.endedType = endedType;
        this.browser = browser;
        this.isWanted = false;
        // Where there is a promise, the event only repeats it, and may come after a new request.
        this.givesPromise = false;
        document.addEventListener(`${name}error`, () => this.givesPromise || this.onEnded());
        document.addEventListener(`${name}change`, () => {
            if (!browser.isOn()) this.onEnded();
            else if (!this.isWanted) browser.exit();
        });
    }

    onEnded() {
        if (this.isWanted) enqueue({ type: this.endedType });
        this.isWanted = false;
    }

    /** @param {boolean} isWanted */
    async set(isWanted) {
        if (isWanted === this.isWanted) return;
        this.isWanted = isWanted;
        if (isWanted === this.browser.isOn()) return;
        try {
            const outcome = isWanted ? this.browser.enter() : this.browser.exit();
            if (isWanted) this.givesPromise = outcome instanceof Promise;
            await outcome;
        } catch (refusal) {
            // A phone may not have the mode at all.
            this.onEnded();
        }
    }
}

/**
 * An on-screen keyboard shrinks the visual viewport, and an iPhone also slides it over the page.
 * @returns {number[]} what is covered at the left, top, right and bottom, in CSS pixels
 */
function measureInsets() {
    const safe = element("safe").getBoundingClientRect();
    const origin = stage.getBoundingClientRect();
    let top = safe.top - origin.top;
    let bottom = safe.bottom - origin.top;
    // Someone who has magnified the page wants it to stay as it is.
    if (visualViewport && Math.abs(visualViewport.scale - 1) < 0.01) {
        top = Math.max(top, visualViewport.offsetTop);
        bottom = Math.min(bottom, visualViewport.offsetTop + visualViewport.height);
    }
    return [safe.left - origin.left, top, origin.right - safe.right, origin.height - bottom]
        .map(Math.round);
}

/**
 * @param {import("./program.js").Program} program
 * @param {WebGL2RenderingContext} gl
 * @param {import("./loop.js").Loop} loop
 * @returns {WebAssembly.ModuleImports}
 */
export function canvasImports(program, gl, loop) {
    const canvas = gl.canvas;
    const fullScreen = new Mode("fullscreen", "fullScreenEnded", {
        isOn: () => Boolean(document.fullscreenElement),
        enter: () => document.documentElement.requestFullscreen(),
        exit: () => document.exitFullscreen(),
    });
    const pointerLock = new Mode("pointerlock", "pointerUnlocked", {
        isOn: () => Boolean(document.pointerLockElement),
        // A locked pointer has no position, so a finger could press nothing.
        enter: () => (isTouching() ? Promise.reject() : stage.requestPointerLock()),
        exit: () => document.exitPointerLock(),
    });
    return {
        /** @type {(widthAt: number, heightAt: number) => number} */
        measure(widthAt, heightAt) {
            const width = Math.round(stage.clientWidth * devicePixelRatio);
            const height = Math.round(stage.clientHeight * devicePixelRatio);
            if (!loop.canDraw() || width === 0 || height === 0) return 0;
            if (canvas.width !== width || canvas.height !== height)
                Object.assign(canvas, { width, height });
            const memory = new DataView(program.memory);
            memory.setInt32(widthAt, width, true);
            memory.setInt32(heightAt, height, true);
            return width / stage.clientWidth;
        },
        /** @param {number} at */
        get_insets: (at) => new Int32Array(program.memory, at, 4).set(measureInsets()),
        present: () => loop.onDrawn(),
        /** @param {number} isOn */
        set_full_screen: (isOn) => void fullScreen.set(Boolean(isOn)),
        /** @param {number} isOn */
        lock_pointer: (isOn) => void pointerLock.set(Boolean(isOn)),
        /** @param {number} isHand */
        set_hand_cursor: (isHand) => stage.classList.toggle("hand", Boolean(isHand)),
        /** @param {number} text */
        alert: (text) => showProblem(program.text(text)),
    };
}
