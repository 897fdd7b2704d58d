// Starts the page: it checks the browser, loads the program, and connects it to the other scripts.

import { accessibilityImports } from "./accessibility.js";
import { canvasImports } from "./canvas.js";
import { sentence, showProblem, showProgress } from "./cover.js";
import { element, root, version, wasmSize } from "./document.js";
import { eventImports } from "./events.js";
import { fileImports } from "./files.js";
import { fontImports } from "./fonts.js";
import { gamepadImports } from "./gamepads.js";
import { glImports } from "./gl.js";
import { listenToKeyboard } from "./keyboard.js";
import { localeImports } from "./locale.js";
import { lockImports, startLocks } from "./locks.js";
import { Loop } from "./loop.js";
import { navigationImports, reloadIfOutdated } from "./navigation.js";
import { listenToPointer } from "./pointer.js";
import { Program } from "./program.js";
import { socketImports } from "./socket.js";
import { soundImports } from "./sound.js";
import { shared, tab } from "./storage.js";
import { clockImports, wasiImports } from "./wasi.js";

/** @param {Response} response */
async function followProgress(response) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    let size = 0;
    for (let part; (part = (await reader.read()).value);) {
        size += part.length;
        showProgress(size / wasmSize);
    }
}

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
    const response = await fetch(`${root}ferry.wasm?v=${version}`);
    const [, module] = await Promise.all(
        [followProgress(response.clone()), WebAssembly.compileStreaming(response)]);
    return module;
}

/**
 * @param {Program} program
 * @param {WebGL2RenderingContext} gl
 * @param {Loop} loop
 * @returns {WebAssembly.Imports}
 */
function importsFor(program, gl, loop) {
    let connections = 0;
    /** @param {boolean} isOwnServer */
    const onOpen = (isOwnServer) => {
        if (isOwnServer && connections++ > 0) reloadIfOutdated();
        loop.catchUp();
    };
    return {
        accessibility: accessibilityImports(program),
        canvas: canvasImports(program, gl, loop),
        clock: clockImports(),
        events: eventImports(program, () => loop.canDraw() && loop.run("handle_input")),
        files: fileImports(program),
        fonts: fontImports(program, gl),
        gamepads: gamepadImports(),
        gl: glImports(program, gl),
        locale: localeImports(program, root),
        locks: lockImports(program),
        navigation: navigationImports(program),
        socket: socketImports(program, { onOpen, onActivity: () => loop.catchUp() }),
        sound: soundImports(program),
        wasi_snapshot_preview1: wasiImports(program),
    };
}

async function main() {
    if (!("WebAssembly" in window)) return showProblem(sentence("noWebAssembly"));
    const loading = Promise.all([download(), startLocks()]).catch(() => []);
    const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
    // The program draws into framebuffers of its own, which can be copied only to such a canvas.
    const gl = canvas.getContext("webgl2", { alpha: true, antialias: false, depth: false });
    if (!gl) return showProblem(sentence("noWebGl"));
    const [module] = await loading;
    if (!module) return showProblem(sentence("notLoaded"));
    const program = new Program();
    const loop = new Loop(program, gl);
    const instance = await WebAssembly.instantiate(module, importsFor(program, gl, loop));
    program.exports = instance.exports;
    if (!shared.storage) tab.set("notice", sentence("noStorage"));
    listenToKeyboard();
    listenToPointer();
    loop.start();
    return undefined;
}

// A page that comes back from the browser's cache of pages has lost its socket and its locks.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
main().catch((fault) => {
    showProblem(sentence("stopped"));
    throw fault;
});
