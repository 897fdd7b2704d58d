// The OpenGL functions that client/window/platform/webgl.h declares, over WebGL2. C names each
// object by a number, where WebGL has a reference. The numbers of a lost context are forgotten.

/** @typedef {import("./program.js").Program} Program */
/** @typedef {Record<string, (...values: number[]) => number | boolean | void>} Imports */

// These take only numbers, and mean the same in both.
const PLAIN_FUNCTIONS = /** @type {const} */ ([
    "blendFuncSeparate", "blitFramebuffer", "clear", "clearColor", "copyTexImage2D", "depthFunc",
    "depthMask", "disable", "drawArrays", "drawElements", "enable", "enableVertexAttribArray",
    "generateMipmap", "polygonOffset", "readBuffer", "renderbufferStorageMultisample", "scissor",
    "texParameteri", "vertexAttribPointer", "viewport",
]);
const OBJECT_KINDS = /** @type {const} */ ([
    "Buffer", "Framebuffer", "Renderbuffer", "Texture", "VertexArray",
]);

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;
const MOBILE_RENDERERS = /adreno|mali|powervr|videocore|v3d/i;

// The objects that C has names for. The name 0, and any unknown one, stands for null.
class Names {
    /** @param {WebGL2RenderingContext} gl */
    constructor(gl) {
        this.gl = gl;
        this.last = 0;
        /** @type {Map<number, any>} */
        this.objects = new Map();
        gl.canvas.addEventListener("webglcontextlost", () => this.objects.clear());
    }

    /** @param {object | null} object */
    add(object) {
        if (!object || this.gl.isContextLost()) return 0;
        this.objects.set(++this.last, object);
        return this.last;
    }

    /** @param {number} name */
    get(name) {
        return this.objects.get(name) || null;
    }

    /** @param {number} name */
    remove(name) {
        const object = this.get(name);
        this.objects.delete(name);
        return object;
    }
}

// Views of the program's memory, which are made again only when it has grown.
class Heap {
    /** @param {Program} program */
    constructor(program) {
        this.program = program;
        this.floatView = new Float32Array();
    }

    get floats() {
        if (this.floatView.length === 0) this.floatView = new Float32Array(this.program.memory);
        return this.floatView;
    }

    /**
     * @param {number} at
     * @param {number} count
     */
    words(at, count) {
        return new Uint32Array(this.program.memory, at, count);
    }

    /**
     * Writes as much of the text as fits, and a terminating zero.
     * @param {number} at
     * @param {number} capacity
     * @param {string | null} text
     */
    writeText(at, capacity, text) {
        const room = this.program.bytes(at, capacity).fill(0);
        new TextEncoder().encodeInto(text || "", room.subarray(0, capacity - 1));
    }
}

/**
 * Firefox gives the true name, and warns against the extension that the others need.
 * @param {WebGL2RenderingContext} gl
 * @returns {string}
 */
function rendererName(gl) {
    const name = gl.getParameter(gl.RENDERER) || "";
    const extension = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
    return extension ? gl.getParameter(extension.UNMASKED_RENDERER_WEBGL) : name;
}

/**
 * Making, binding and deleting objects.
 * @param {WebGL2RenderingContext} gl
 * @param {Names} names
 * @param {Heap} heap
 * @returns {Imports}
 */
function objectImports(gl, names, heap) {
    /** @type {Imports} */
    const imports = {
        glBindBuffer: (target, name) => gl.bindBuffer(target, names.get(name)),
        glBindFramebuffer: (target, name) => gl.bindFramebuffer(target, names.get(name)),
        glBindRenderbuffer: (target, name) => gl.bindRenderbuffer(target, names.get(name)),
        glBindTexture: (target, name) => gl.bindTexture(target, names.get(name)),
        glBindVertexArray: (name) => gl.bindVertexArray(names.get(name)),
        glFramebufferRenderbuffer: (target, attachment, kind, name) =>
            gl.framebufferRenderbuffer(target, attachment, kind, names.get(name)),
        glFramebufferTexture2D: (target, attachment, kind, name, level) =>
            gl.framebufferTexture2D(target, attachment, kind, names.get(name), level),
        glDrawBuffers: (count, at) => gl.drawBuffers(Array.from(heap.words(at, count))),
    };
    for (const kind of OBJECT_KINDS) {
        imports[`glGen${kind}s`] = (count, at) => {
            const made = heap.words(at, count);
            for (let i = 0; i < count; i++) made[i] = names.add(gl[`create${kind}`]());
        };
        imports[`glDelete${kind}s`] = (count, at) =>
            heap.words(at, count).forEach((name) => gl[`delete${kind}`](names.remove(name)));
    }
    return imports;
}

/**
 * Building shader programs. WebGL throws if these get null, as they would in a lost context.
 * @param {WebGL2RenderingContext} gl
 * @param {Names} names
 * @param {Heap} heap
 * @returns {Imports}
 */
function shaderImports(gl, names, heap) {
    /** @type {Map<number, number[]>} the names of each program's stages and uniforms */
    const parts = new Map();
    /** @type {(owner: number, name: number) => number} */
    const addPart = (owner, name) => {
        parts.set(owner, [...(parts.get(owner) || []), name]);
        return name;
    };
    /** @type {(name: number, action: (object: any) => void) => void} */
    const ifAlive = (name, action) => {
        if (names.get(name) && !gl.isContextLost()) action(names.get(name));
    };
    /** @param {number} at */
    const text = (at) => heap.program.text(at);
    return {
        glCreateProgram: () => names.add(gl.createProgram()),
        glCreateShader: (type) => names.add(gl.createShader(type)),
        glShaderSource: (name, count, texts) => ifAlive(name, (shader) =>
            gl.shaderSource(shader, Array.from(heap.words(texts, count), text).join(""))),
        glCompileShader: (name) => ifAlive(name, (shader) => gl.compileShader(shader)),
        glAttachShader: (owner, name) =>
            ifAlive(addPart(owner, name), (shader) => gl.attachShader(names.get(owner), shader)),
        glLinkProgram: (name) => ifAlive(name, (program) => gl.linkProgram(program)),
        // An attached shader keeps its name and its log until its program is deleted.
        glDeleteShader() {},
        glDeleteProgram(name) {
            gl.deleteProgram(names.remove(name));
            for (const part of (parts.get(name) || []).map((part) => names.remove(part))) {
                if (part instanceof WebGLShader) gl.deleteShader(part);
            }
            parts.delete(name);
        },
        // Losing the context is not a fault of the program, which will be built again.
        glGetProgramiv(name, parameter, at) {
            const program = names.get(name);
            const value = program && gl.getProgramParameter(program, parameter);
            heap.words(at, 1)[0] = !program || gl.isContextLost() ? 1 : Number(value);
        },
        glGetAttachedShaders: (name, count, _, at) =>
            heap.words(at, count).set((parts.get(name) || []).slice(0, count)),
        glGetShaderInfoLog: (name, capacity, _, at) =>
            ifAlive(name, (shader) => heap.writeText(at, capacity, gl.getShaderInfoLog(shader))),
        glGetProgramInfoLog: (name, capacity, _, at) =>
            ifAlive(name, (program) => heap.writeText(at, capacity, gl.getProgramInfoLog(program))),
        glGetUniformLocation(name, at) {
            const program = names.get(name);
            const location = program && names.add(gl.getUniformLocation(program, text(at)));
            return location ? addPart(name, location) : -1;
        },
        glUseProgram: (name) => gl.useProgram(names.get(name)),
    };
}

/**
 * Passing data to the GPU and back. Pixels are always RGBA bytes.
 * @param {WebGL2RenderingContext} gl
 * @param {Names} names
 * @param {Heap} heap
 * @returns {Imports}
 */
function dataImports(gl, names, heap) {
    const { program } = heap;
    return {
        glUniform1f: (name, value) => gl.uniform1f(names.get(name), value),
        glUniform3fv: (name, count, at) =>
            gl.uniform3fv(names.get(name), heap.floats, at / 4, 3 * count),
        glUniform4fv: (name, count, at) =>
            gl.uniform4fv(names.get(name), heap.floats, at / 4, 4 * count),
        glUniformMatrix4fv: (name, count, transposes, at) =>
            gl.uniformMatrix4fv(names.get(name), transposes !== 0, heap.floats, at / 4, 16 * count),
        glBufferData: (target, size, at, usage) =>
            gl.bufferData(target, program.bytes(at, size), usage),
        glTexImage2D: (target, level, storage, width, height, border, format, type, at) =>
            gl.texImage2D(target, level, storage, width, height, border, format, type,
                at ? program.bytes(at, 4 * width * height) : null),
        glReadPixels: (x, y, width, height, format, type, at) =>
            gl.readPixels(x, y, width, height, format, type, program.bytes(at, 4 * width * height)),
    };
}

/**
 * @param {Program} program
 * @param {WebGL2RenderingContext} gl
 */
export function glImports(program, gl) {
    const names = new Names(gl);
    const heap = new Heap(program);
    /** @type {Imports} */
    const imports = {
        ...objectImports(gl, names, heap),
        ...shaderImports(gl, names, heap),
        ...dataImports(gl, names, heap),
        is_software: () => SOFTWARE_RENDERERS.test(rendererName(gl)),
        // Safari calls every GPU the same, so there a touch screen is the only sign.
        is_mobile: () =>
            MOBILE_RENDERERS.test(rendererName(gl)) || matchMedia("(pointer: coarse)").matches,
    };
    for (const name of PLAIN_FUNCTIONS) {
        imports[`gl${name[0].toUpperCase()}${name.slice(1)}`] =
            /** @type {Function} */ (gl[name]).bind(gl);
    }
    return imports;
}
