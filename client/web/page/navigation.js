// The page's address, its title and its history, for client/web/navigation.c, and the reload after
// the server has been upgraded.

import { root, version } from "./document.js";
import { tab } from "./storage.js";

// These parameters are about the page and not about a place, so they stay in every address.
const LASTING_PARAMETERS = ["report", "quality"];

// The page's own step back is not the user's, and further changes wait until it has ended.
let steppingBack = Promise.resolve();
/** @type {(() => void) | undefined} */
let endStepBack;

/**
 * @param {string} path
 * @returns {string}
 */
function addressOf(path) {
    const url = new URL(root + path);
    const lasting = location.search.slice(1).split("&").filter(
        (parameter) => LASTING_PARAMETERS.includes(parameter.split("=")[0]));
    url.search = [url.search.slice(1), ...lasting].filter(Boolean).join("&");
    return url.href;
}

/**
 * Each entry that the page adds has the address of the one before it as its state.
 * @param {"push" | "replace" | "return"} how
 * @param {string} path
 * @returns {Promise<void> | undefined}
 */
function changeHistory(how, path) {
    const address = addressOf(path);
    if (address === location.href) return undefined;
    if (how === "return" && history.state === address) {
        history.back();
        return new Promise((resolve) => (endStepBack = resolve));
    }
    if (how === "push") history.pushState(location.href, "", address);
    else history.replaceState(history.state, "", address);
    return undefined;
}

/** @param {() => void} follow is called when the user has gone back or forward */
export function listenToHistory(follow) {
    addEventListener("popstate", () => {
        (endStepBack || follow)();
        endStepBack = undefined;
    });
}

/** Call this whenever the server has been reached anew. */
export async function reloadIfOutdated() {
    const response = await fetch(`${root}version`, { cache: "no-cache" }).catch(() => undefined);
    const served = response && response.ok ? (await response.text()).trim() : version;
    // If a proxy keeps an old page in its cache, reloading once more would not help.
    if (served === version || tab.get("reloaded") === `${version} ${served}`) return;
    tab.set("reloaded", `${version} ${served}`);
    location.reload();
}

/**
 * @param {import("./program.js").Program} program
 * @returns {WebAssembly.ModuleImports}
 */
export function navigationImports(program) {
    /** @type {Map<string, string>} */
    const remembered = new Map();
    /** @type {(how: "push" | "replace" | "return") => (at: number) => void} */
    const changer = (how) => (at) => {
        const path = program.text(at);
        steppingBack = steppingBack.then(() => changeHistory(how, path));
    };
    return {
        /** @param {number} buffer */
        root: (buffer) => program.append(buffer, root),
        /** @param {number} buffer */
        path: (buffer) => program.append(
            buffer, location.pathname.slice(new URL(root).pathname.length) + location.search),
        /** @param {number} buffer */
        fragment: (buffer) => program.append(buffer, location.hash),
        /** @type {(name: number, buffer: number) => boolean} */
        parameter(name, buffer) {
            const value = new URLSearchParams(location.search).get(program.text(name));
            program.append(buffer, value || "");
            return value !== null;
        },
        push: changer("push"),
        replace: changer("replace"),
        return_to: changer("return"),
        /** @param {number} title */
        set_title(title) {
            if (document.title !== program.text(title)) document.title = program.text(title);
        },
        /** @type {(name: number, buffer: number) => void} */
        recall: (name, buffer) => program.append(buffer, tab.get(program.text(name)) || ""),
        /** @type {(name: number, value: number) => void} */
        remember(name, value) {
            // This is called in every frame, and the storage is slow.
            const [key, text] = [program.text(name), program.text(value)];
            if (remembered.get(key) !== text) tab.set(key, text);
            remembered.set(key, text);
        },
        /** @param {number} buffer */
        take_notice(buffer) {
            program.append(buffer, tab.get("notice") || "");
            tab.remove("notice");
        },
    };
}
