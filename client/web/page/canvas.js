// The canvas's size, full screen and the pointer lock. The program asks for the last two in every
// frame, and is told when the browser refuses or ends one.

import { showProblem } from "./cover.js";
import { stage } from "./document.js";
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
 * @param {import("./program.js").Program} program
 * @param {WebGL2RenderingContext} gl
 * @param {() => boolean} canDraw
 * @returns {WebAssembly.ModuleImports}
 */
export function canvasImports(program, gl, canDraw) {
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
            if (!canDraw() || width === 0 || height === 0) return 0;
            if (canvas.width !== width || canvas.height !== height)
                Object.assign(canvas, { width, height });
            const memory = new DataView(program.memory);
            memory.setInt32(widthAt, width, true);
            memory.setInt32(heightAt, height, true);
            return width / stage.clientWidth;
        },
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
