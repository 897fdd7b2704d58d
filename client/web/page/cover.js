// The cover that hides the game while it loads, or when it cannot run. The program's translations
// may not be at hand then, so these few sentences have their own.

import { element, stage } from "./document.js";

const sentences = {
    noWebGl: [
        "Ferry needs WebGL2 to draw, and this browser does not offer it. Update the browser, " +
            "turn on its hardware acceleration, or try another one.",
        "Ferry 需要 WebGL2 才能绘图，但此浏览器不提供。请更新浏览器、开启硬件加速，或换一个浏览器。",
    ],
    noWebAssembly: [
        "Ferry needs WebAssembly, which this browser lacks or has turned off. Update the " +
            "browser, or try another one.",
        "Ferry 需要 WebAssembly，但此浏览器不支持或已将其关闭。请更新浏览器，或换一个浏览器。",
    ],
    notLoaded: [
        "Ferry could not be loaded. Check your connection, and that the server is running.",
        "无法加载 Ferry。请检查网络连接，并确认服务器正在运行。",
    ],
    stopped: [
        "Ferry has stopped because of a fault. Reload the page to return to your game.",
        "Ferry 因故障而停止。重新加载页面即可回到游戏。",
    ],
    noGraphics: [
        "The browser has stopped drawing this page. Your game is safe. If the picture does not " +
            "come back, reload the page.",
        "浏览器已停止绘制此页面。你的游戏不会丢失。如果画面没有恢复，请重新加载页面。",
    ],
    noStorage: [
        "This browser does not let Ferry store anything, so you will be a new player next time.",
        "此浏览器不允许 Ferry 保存数据，所以下次你将是一名新玩家。",
    ],
    reload: ["Reload", "重新加载"],
};

const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/**
 * @param {keyof typeof sentences} name
 * @returns {string}
 */
export function sentence(name) {
    const isChinese = [document.documentElement.lang, navigator.language].some(
        (language) => language.startsWith("zh"));
    return sentences[name][isChinese ? 1 : 0];
}

/** @param {number} fraction */
export function showProgress(fraction) {
    if (fraction >= 0) progress.value = Math.min(fraction, 1);
}

/** @param {string} text */
export function showProblem(text) {
    const reload = element("reload");
    element("cover").hidden = reload.hidden = false;
    progress.hidden = true;
    stage.setAttribute("inert", "");
    element("problem").textContent = text;
    reload.textContent = sentence("reload");
    reload.onclick = () => location.reload();
}

export function hideCover() {
    element("cover").hidden = true;
    stage.removeAttribute("inert");
}
