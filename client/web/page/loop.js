// Decides when the program runs. It runs in each animation frame, and draws in those that need it.
// A hidden tab gets none, and its timers are slowed down, so there the server's messages keep the
// program up to date.

import { hideCover, sentence, showProblem } from "./cover.js";
import { pollGamepads } from "./gamepads.js";
import { reloadIfDisplaced } from "./locks.js";
import { listenToHistory } from "./navigation.js";

const STALLED_AFTER_MS = 100;
const CHECK_EVERY_MS = 250;
// A lost context usually comes back at once, and the player is told only if it does not.
const LOST_CONTEXT_PATIENCE_MS = 3000;

export class Loop {
    /**
     * @param {import("./program.js").Program} program
     * @param {WebGL2RenderingContext} gl
     */
    constructor(program, gl) {
        this.program = program;
        this.gl = gl;
        /** @type {"loading" | "waiting" | "running" | "stopped"} */
        this.state = "loading";
        this.hasContext = true;
        this.hasDrawn = false;
        this.ranMs = 0;
    }

    /** @returns {boolean} */
    canDraw() {
        return this.hasContext && !document.hidden;
    }

    /**
     * Calls the program, unless it is the caller. A program that has trapped is never called again.
     * @param {string} name of an export that returns false if the program has ended, or nothing
     * @returns {boolean} whether it was called
     */
    run(name) {
        if (this.state !== "waiting") return false;
        this.state = "running";
        try {
            this.state = this.program.call(name) === 0 ? "stopped" : "waiting";
        } catch (trap) {
            this.state = "stopped";
            showProblem(sentence("stopped"));
            throw trap;
        }
        return true;
    }

    frame() {
        if (reloadIfDisplaced()) this.state = "stopped";
        this.run("frame");
        this.ranMs = performance.now();
    }

    /** Keeps the connection going while there are no animation frames. */
    catchUp() {
        if (document.hidden && performance.now() - this.ranMs >= STALLED_AFTER_MS) this.frame();
    }

    animate() {
        pollGamepads();
        this.frame();
        if (this.state !== "stopped") requestAnimationFrame(() => this.animate());
    }

    onDrawn() {
        if (!this.hasDrawn) hideCover();
        this.hasDrawn = true;
    }

    listenToContext() {
        let timer = 0;
        this.gl.canvas.addEventListener("webglcontextlost", (event) => {
            // Without this, the browser would never restore it.
            event.preventDefault();
            this.hasContext = false;
            timer = setTimeout(() => showProblem(sentence("noGraphics")), LOST_CONTEXT_PATIENCE_MS);
        });
        this.gl.canvas.addEventListener("webglcontextrestored", () => {
            clearTimeout(timer);
            this.hasContext = true;
            this.hasDrawn = false;
            this.run("restore_graphics");
        });
    }

    start() {
        this.state = "waiting";
        this.listenToContext();
        this.run("_initialize");
        this.run("start");
        listenToHistory(() => this.run("follow_address"));
        document.addEventListener("visibilitychange", () => this.frame());
        setInterval(() => this.catchUp(), CHECK_EVERY_MS);
        requestAnimationFrame(() => this.animate());
    }
}
