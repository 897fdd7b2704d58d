// The profile's files in the browser's storage, files that the user opens, and downloads.

import { element } from "./document.js";
import { deliver } from "./events.js";
import { shared } from "./storage.js";

// This is beyond every limit of the program's, which refuses a larger file by its size alone.
const MAX_READ_BYTES = 64 << 20;
const DOWNLOAD_KEPT_MS = 60000;

// A stored file is the time of its last change, a space and its text.
const FILES = "files/";

/** @type {Map<string, {size: number, bytes: Uint8Array}>} */
const opened = new Map();

/**
 * @param {string} path
 * @returns {{size: number, bytes: Uint8Array} | undefined}
 */
function find(path) {
    const stored = shared.get(FILES + path);
    if (stored === undefined) return opened.get(path);
    const bytes = new TextEncoder().encode(stored.slice(stored.indexOf(" ") + 1));
    return { size: bytes.length, bytes };
}

/** @param {File | undefined} file */
async function open(file) {
    if (!file) return;
    const path = `./${file.name}`;
    try {
        const content = file.size > MAX_READ_BYTES ? [] : await file.arrayBuffer();
        opened.set(path, { size: file.size, bytes: new Uint8Array(content) });
    } catch (unreadable) {
        // It may be a folder. The program reports that it cannot read it.
        opened.delete(path);
    }
    deliver({ type: "drop", text: path });
}

/**
 * @param {string} name
 * @param {Blob | null} content
 */
function download(name, content) {
    if (!content) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(content);
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
}

/**
 * @param {string} name
 * @param {Uint8Array} pixels RGBA, with the bottom row first
 * @param {number} width
 * @param {number} height
 */
function downloadPng(name, pixels, width, height) {
    const image = new ImageData(width, height);
    for (let row = 0, stride = 4 * width; row < height; row++) {
        const start = row * stride;
        image.data.set(pixels.subarray(start, start + stride), (height - 1 - row) * stride);
    }
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).putImageData(image, 0, 0);
    canvas.toBlob((png) => download(name, png));
}

/** @returns {HTMLInputElement} */
function listenForFiles() {
    const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
    chooser.addEventListener("change", () => {
        open(chooser.files ? chooser.files[0] : undefined);
        chooser.value = "";
    });
    chooser.addEventListener("cancel", () => deliver({ type: "drop", text: "" }));
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
        addEventListener(type, (event) => {
            if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
            event.preventDefault();
            if (type === "drop") open(event.dataTransfer.files[0]);
        });
    }
    return chooser;
}

/**
 * @param {import("./program.js").Program} program
 * @returns {WebAssembly.ModuleImports}
 */
export function fileImports(program) {
    const chooser = listenForFiles();
    /** @type {(path: number) => string} */
    const key = (path) => FILES + program.text(path);
    return {
        /** @param {number} path */
        size: (path) => (find(program.text(path)) || { size: -1 }).size,
        /** @type {(path: number, buffer: number) => void} */
        read(path, buffer) {
            const file = find(program.text(path));
            if (file) program.append(buffer, file.bytes);
        },
        /** @type {(path: number, text: number, size: number) => boolean} */
        store: (path, text, size) =>
            shared.set(key(path), `${Math.floor(Date.now() / 1000)} ${program.text(text, size)}`),
        /** @param {number} path */
        remove: (path) => shared.remove(key(path)),
        /** @param {number} path */
        changed_at: (path) => parseInt(shared.get(key(path)) || "0"),
        /** @type {(path: number, buffer: number) => void} */
        list: (path, buffer) =>
            shared.list(`${key(path)}/`).forEach((name) => program.append(buffer, `${name}\0`)),
        /** @param {number} path */
        remove_folder(path) {
            for (const name of shared.list(`${key(path)}/`)) shared.remove(`${key(path)}/${name}`);
        },
        choose: () => chooser.click(),
        /** @type {(name: number, data: number, size: number) => void} */
        download: (name, data, size) => download(
            program.text(name),
            new Blob([program.bytes(data, size)], { type: "application/octet-stream" })),
        /** @type {(name: number, pixels: number, width: number, height: number) => void} */
        download_png: (name, pixels, width, height) => downloadPng(
            program.text(name), program.bytes(pixels, 4 * width * height), width, height),
    };
}
