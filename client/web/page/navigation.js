// The page's address, its title and its history, for client/web/navigation.c, and the reload after
// the server has been upgraded.

import { root, version } from "./document.js";
import { tab } from "./storage.js";

// These parameters are about the page and not about a place, so they stay in every address.
const LASTING_PARAMETERS = ["report", "quality"];

/**
 * @param {string} path
 * @param {boolean} isNewEntry
 */
function setPath(path, isNewEntry) {
    const url = new URL(root + path);
    const lasting = location.search.slice(1).split("&").filter(
        (parameter) => LASTING_PARAMETERS.includes(parameter.split("=")[0]));
    url.search = [url.search.slice(1), ...lasting].filter(Boolean).join("&");
    if (url.href === location.href) return;
    if (isNewEntry) history.pushState(null, "", url.href);
    else history.replaceState(null, "", url.href);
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
    return {
        /** @param {number} buffer */
        root: (buffer) => program.append(buffer, root),
        /** @param {number} buffer */
        path: (buffer) => program.append(
            buffer, location.pathname.slice(new URL(root).pathname.length) + location.search),
        /** @type {(name: number, buffer: number) => boolean} */
        parameter(name, buffer) {
            const value = new URLSearchParams(location.search).get(program.text(name));
            program.append(buffer, value || "");
            return value !== null;
        },
        /** @type {(path: number, isNewEntry: number) => void} */
        set_path: (path, isNewEntry) => setPath(program.text(path), Boolean(isNewEntry)),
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
