// Text that is kept in the browser: for this server in all tabs, or for this tab alone. Servers
// under different paths of one host share the browser's storage, so each name begins with the
// path.

import { root } from "./document.js";

export const prefix = `ferry ${new URL(root).pathname} `;

class Store {
    /** @param {"localStorage" | "sessionStorage"} kind */
    constructor(kind) {
        /**
         * It stands in for storage that the browser refuses, and lasts as long as the page.
         * @type {Map<string, string>}
         */
        this.memory = new Map();
        try {
            this.storage = window[kind];
        } catch (refusal) {
            this.storage = undefined;
        }
    }

    /**
     * @param {string} name
     * @returns {string | undefined}
     */
    get(name) {
        const value = this.storage ? this.storage.getItem(prefix + name) : this.memory.get(name);
        return value === null ? undefined : value;
    }

    /**
     * @param {string} name
     * @param {string} value
     * @returns {boolean} false if the storage is full
     */
    set(name, value) {
        try {
            if (this.storage) this.storage.setItem(prefix + name, value);
            else this.memory.set(name, value);
            return true;
        } catch (full) {
            return false;
        }
    }

    /** @param {string} name */
    remove(name) {
        if (this.storage) this.storage.removeItem(prefix + name);
        else this.memory.delete(name);
    }

    /**
     * @param {string} start
     * @returns {string[]} the rest of each name that begins with `start`
     */
    list(start) {
        const whole = this.storage ? prefix + start : start;
        const names = this.storage ? Object.keys(this.storage) : [...this.memory.keys()];
        return names.filter((name) => name.startsWith(whole))
            .map((name) => name.slice(whole.length));
    }
}

export const shared = new Store("localStorage");
export const tab = new Store("sessionStorage");
