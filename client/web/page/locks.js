// The locks by which the tabs of one browser share a profile, so that two tabs are two players. A
// page on plain http has no Web Locks, so each tab lists what it holds in the shared storage.
//
// A tab that crashes or is frozen cannot remove its list. A new tab therefore calls the others, and
// removes the lists of those that do not answer. A tab that finds its own list gone starts again.

import { prefix, shared, tab } from "./storage.js";

/** @typedef {{file: number, name: string, isExclusive: boolean}} Lock */
/** @typedef {{isHidden: boolean, locks: Lock[]}} LockList */

// A visible tab may be in the middle of a very slow frame. A hidden one has nothing else to do.
const VISIBLE_TAB_TIMEOUT_MS = 6000;
const HIDDEN_TAB_TIMEOUT_MS = 1500;

const LISTS = "locks/";
const ownId = crypto.getRandomValues(new Uint32Array(2)).join("-");
const channel = "BroadcastChannel" in window ? new BroadcastChannel(prefix) : undefined;

/** @type {Lock[]} */
let held = [];
let isListed = false;
let isReloading = false;

/** @returns {string[]} */
function otherTabs() {
    return shared.list(LISTS).filter((id) => id !== ownId);
}

/**
 * @param {string} id
 * @returns {LockList}
 */
function listOf(id) {
    return JSON.parse(shared.get(LISTS + id) || '{"isHidden": true, "locks": []}');
}

/** @returns {boolean} true if the page is reloading, as it must if its key may now be another's */
export function reloadIfDisplaced() {
    if (isListed && !isReloading && !shared.get(LISTS + ownId)) reload();
    return isReloading;
}

function reload() {
    isReloading = true;
    location.reload();
}

function publish() {
    if (reloadIfDisplaced()) return;
    isListed = held.length > 0 &&
        shared.set(LISTS + ownId, JSON.stringify({ isHidden: document.hidden, locks: held }));
    if (!isListed) shared.remove(LISTS + ownId);
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
function removeListUnlessAnswered(id) {
    return new Promise((resolve) => {
        const timer = setTimeout(() => {
            shared.remove(LISTS + id);
            resolve();
        }, listOf(id).isHidden ? HIDDEN_TAB_TIMEOUT_MS : VISIBLE_TAB_TIMEOUT_MS);
        const spare = () => {
            clearTimeout(timer);
            resolve();
        };
        // The list of a page that is just closing may still be seen for a moment.
        addEventListener("storage", () => shared.get(LISTS + id) || spare());
        if (!channel) return;
        channel.addEventListener("message", ({ data }) => data.answer === id && spare());
        channel.postMessage({ call: id });
    });
}

/** @param {string} notice */
function restart(notice) {
    tab.set("notice", notice);
    reload();
}

/** @returns {Promise<unknown>} resolves once the lists that are left all belong to running tabs */
export function startLocks() {
    // After a restart, the profile's keys and name may not be those that this tab had.
    if (tab.get("notice")) ["key", "name"].forEach((name) => tab.remove(name));
    if (channel) {
        channel.addEventListener("message", ({ data }) => {
            if (data.call === ownId) channel.postMessage({ answer: ownId });
            if (data.restart) restart(data.restart);
        });
    }
    document.addEventListener("visibilitychange", publish);
    addEventListener("pagehide", () => {
        held = [];
        isListed = false;
        shared.remove(LISTS + ownId);
    });
    return Promise.all(otherTabs().map(removeListUnlessAnswered));
}

/**
 * @param {import("./program.js").Program} program
 * @returns {WebAssembly.ModuleImports}
 */
export function lockImports(program) {
    /** @type {Map<number, string>} */
    const paths = new Map();
    let lastFile = 0;
    /** @type {(file: number, offset: unknown) => string} */
    const nameOf = (file, offset) => `${paths.get(file)} ${offset}`;
    /** @type {(file: number, offset: unknown) => Lock[]} */
    const rivals = (file, offset) => [
        ...otherTabs().flatMap((id) => listOf(id).locks),
        ...held.filter((lock) => lock.file !== file),
    ].filter((lock) => lock.name === nameOf(file, offset));
    /** @param {(lock: Lock) => boolean} matches */
    const drop = (matches) => {
        if (!held.some(matches)) return;
        held = held.filter((lock) => !matches(lock));
        publish();
    };
    /** @type {(file: number, offset: unknown) => void} */
    const release = (file, offset) =>
        drop((lock) => lock.file === file && lock.name === nameOf(file, offset));
    return {
        /** @param {number} path */
        open(path) {
            paths.set(++lastFile, program.text(path));
            return lastFile;
        },
        /** @param {number} file */
        close(file) {
            drop((lock) => lock.file === file);
            paths.delete(file);
        },
        /** @type {(file: number, offset: unknown, isExclusive: number) => boolean} */
        take(file, offset, isExclusive) {
            if (rivals(file, offset).some((lock) => isExclusive || lock.isExclusive)) return false;
            const name = nameOf(file, offset);
            held = held.filter((lock) => lock.file !== file || lock.name !== name);
            held.push({ file, name, isExclusive: Boolean(isExclusive) });
            publish();
            return true;
        },
        release,
        /** @type {(file: number, offset: unknown) => boolean} */
        is_taken: (file, offset) => rivals(file, offset).length > 0,
        /** @param {number} notice */
        restart_tabs(notice) {
            if (channel) channel.postMessage({ restart: program.text(notice) });
            restart(program.text(notice));
        },
    };
}
