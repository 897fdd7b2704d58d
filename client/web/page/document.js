// The fixed elements of index.html, and what the server and the build wrote into it.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

const written = document.documentElement.dataset;

/** The address of the site's root, which ends in a slash. It may have a proxy's path. */
export const root = new URL(written.root || "./", location.href).href;
export const version = written.version || "";
export const wasmSize = Number(written.wasmSize);

/** It holds the canvas and the controls, and receives the pointer's events for all of them. */
export const stage = element("stage");
