// Measures and draws text with the system's fonts, for client/web/platform/fonts.c. It draws on a
// canvas of its own, and copies that straight into a texture. Reading its pixels would be slower,
// and browsers that resist fingerprinting would scramble them.

/** @typedef {import("./program.js").Program} Program */

// Layouts are made for Inter. The others are each system's own, and are no wider.
const FAMILIES =
    'Inter, -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const UNASSIGNED_CHARACTER = 0x378;

// A 2D context that remembers its font, because setting one is slow.
class Pen {
    /** @param {Node} parent */
    constructor(parent) {
        this.canvas = parent.appendChild(document.createElement("canvas"));
        // This option keeps the canvas off the GPU, where each change of size would be costly.
        this.context = /** @type {CanvasRenderingContext2D} */ (
            this.canvas.getContext("2d", { willReadFrequently: true }));
        this.font = "";
    }

    /**
     * @param {number} pixels
     * @param {number} bold
     */
    withFont(pixels, bold) {
        const font = `${bold ? 600 : 400} ${pixels}px ${FAMILIES}`;
        if (font !== this.font) this.context.font = this.font = font;
        return this.context;
    }

    /**
     * This also clears the canvas and resets its font.
     * @param {number} width
     * @param {number} height
     */
    resize(width, height) {
        this.canvas.width = width;
        this.canvas.height = height;
        this.font = "";
    }
}

/**
 * @param {Pen} pen
 * @param {number} character
 */
function outlineOf(pen, character) {
    const metrics = pen.withFont(100, 0).measureText(String.fromCodePoint(character));
    return [metrics.width, metrics.actualBoundingBoxLeft, metrics.actualBoundingBoxRight,
        metrics.actualBoundingBoxAscent, metrics.actualBoundingBoxDescent].join();
}

/**
 * @param {Program} program
 * @param {WebGL2RenderingContext} gl
 */
export function fontImports(program, gl) {
    // Only a canvas that is in the document takes regional forms from its `lang`.
    const holder = document.body.appendChild(document.createElement("div"));
    holder.hidden = true;
    const shadow = holder.attachShadow({ mode: "closed" });
    const measuring = new Pen(shadow);
    const drawing = new Pen(shadow);
    return {
        /** @param {number} tag */
        set_language(tag) {
            measuring.canvas.lang = drawing.canvas.lang = program.text(tag);
            measuring.font = drawing.font = "";
        },
        // A character that no font has gets the same box as one that does not exist.
        /** @param {number} character */
        can_draw: (character) =>
            outlineOf(measuring, character) !== outlineOf(measuring, UNASSIGNED_CHARACTER),
        /** @type {(text: number, pixels: number, bold: number) => number} */
        measure: (text, pixels, bold) =>
            measuring.withFont(pixels, bold).measureText(program.text(text)).width,
        /** @type {(width: number, height: number) => void} */
        begin_image: (width, height) => drawing.resize(width, height),
        /** @type {(...values: number[]) => void} */
        draw(text, pixels, bold, colour, isRightToLeft, left, baseline) {
            const context = drawing.withFont(pixels, bold);
            context.fillStyle = `#${colour.toString(16).padStart(6, "0")}`;
            context.direction = isRightToLeft ? "rtl" : "ltr";
            context.textAlign = "left";
            context.fillText(program.text(text), left, baseline);
        },
        upload_image: () =>
            gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, drawing.canvas),
    };
}
