// The user's languages and the download of a translation, for client/web/platform/locale.c.

/** @typedef {import("./program.js").Program} Program */

// The languages that have their own forms of Chinese characters. The first that matches counts.
/** @type {[RegExp, string][]} */
const HAN_LANGUAGES = [
    [/^ja\b/i, "ja"],
    [/^ko\b/i, "ko"],
    [/^zh(-hant)?-(hk|mo)\b/i, "zh-HK"],
    [/^zh-(tw|hant)\b/i, "zh-TW"],
    [/^zh\b/i, "zh-CN"],
];

function hanLanguage() {
    for (const language of navigator.languages) {
        const found = HAN_LANGUAGES.find(([pattern]) => pattern.test(language));
        if (found) return found[1];
    }
    return "zh-CN";
}

function prefersChinese() {
    const first = navigator.languages.find((language) => /^(en|zh)\b/i.test(language));
    return /^zh/i.test(first || "");
}

/**
 * Returns no bytes if the download fails.
 * @param {string} url
 */
async function download(url) {
    try {
        const response = await fetch(url);
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return new Uint8Array(await response.arrayBuffer());
    } catch (error) {
        console.error(`ferry: The translation ${url} cannot be downloaded (${error}).`);
        return new Uint8Array();
    }
}

/**
 * @param {Program} program
 * @param {string | URL} root the site's root, with a slash at its end
 */
export function localeImports(program, root) {
    /** @type {Uint8Array | null} */
    let downloaded = null;
    return {
        prefers_chinese: prefersChinese,
        /** @param {number} buffer */
        get_han_language: (buffer) => program.append(buffer, hanLanguage()),
        /** @param {number} tag */
        set_page_language(tag) {
            document.documentElement.lang = program.text(tag);
        },
        /** @param {number} name */
        start_download(name) {
            download(`${root}${program.text(name)}`).then((bytes) => (downloaded = bytes));
        },
        /** @param {number} buffer */
        take_download(buffer) {
            if (!downloaded) return false;
            program.append(buffer, downloaded);
            downloaded = null;
            return true;
        },
    };
}
