// Making elements. Strings only ever become text nodes, so nobody's words can turn into markup.

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes those that are false or missing are left out
 * @param {Child[]} children the same
 */
function populate(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== false && value != null) element.setAttribute(name, String(value));
    }
    for (const child of children) {
        if (child) element.append(child);
    }
    return element;
}

/** @type {Karst["html"]} */
export function html(tag, attributes = {}, ...children) {
    return populate(document.createElement(tag), attributes, children);
}

/** @type {Karst["svg"]} */
export function svg(tag, attributes = {}, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return populate(element, attributes, children);
}

/**
 * An element that body.html is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
    return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function findInput(selector, within = document) {
    return /** @type {HTMLInputElement} */ (find(selector, within));
}

/** @type {Karst["hit"]} */
export function hit(event, name) {
    const target = /** @type {Element} */ (event.target);
    return target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? null;
}

/** @type {Karst["button"]} */
export function button(attributes, ...children) {
    return html("button", { type: "button", ...attributes }, ...children);
}

/**
 * Whether one element can be turned into another by way of its class and its children. A button
 * cannot, so that no tap which began on one ends on a button that does something else.
 * @param {Element} old
 * @param {Element} fresh
 */
function isAlike(old, fresh) {
    const shells = [old, fresh].map((each) => /** @type {Element} */ (each.cloneNode(false)));
    for (const shell of shells) shell.removeAttribute("class");
    return old.tagName !== "BUTTON" && shells[0].isEqualNode(shells[1]);
}

/**
 * @param {Element} container
 * @param {Element} model whose children it is to have the like of, or else have moved into it
 */
function patch(container, model) {
    const [olds, news] = [[...container.childNodes], [...model.childNodes]];
    news.forEach((fresh, i) => {
        const old = olds[i];
        if (!old) {
            container.append(fresh);
        } else if (old instanceof Element && fresh instanceof Element && isAlike(old, fresh)) {
            if (fresh.classList.value !== old.classList.value)
                old.classList.value = fresh.classList.value;
            patch(old, fresh);
        } else if (!old.isEqualNode(fresh)) {
            old.replaceWith(fresh);
        }
    });
    for (const old of olds.slice(news.length)) old.remove();
}

/** @type {WeakMap<Element, number>} */
const keyboardPlaces = new WeakMap();

/**
 * Changes only what differs, so that a tap in progress still lands. The keyboard keeps its place
 * among the buttons, even through a spell when all are disabled.
 * @param {HTMLElement} container
 * @param {Child[]} children
 */
export function refill(container, ...children) {
    const fresh = html("div", {}, ...children);
    if (fresh.innerHTML === container.innerHTML) return;
    const buttons = () => [...container.querySelectorAll("button")];
    const focused = buttons().findIndex((each) => each === document.activeElement);
    const place =
        document.activeElement === document.body ? keyboardPlaces.get(container) : focused;
    patch(container, fresh);
    keyboardPlaces.set(container, place ?? -1);
    if (place === undefined || place < 0) return;
    // Another button would do something else, so the keyboard waits for its own to come back.
    (buttons()[place] ?? buttons()[0])?.focus();
}

/** @type {Karst["announce"]} */
export function announce(text) {
    const announcer = find("#announcer");
    announcer.append(html("p", {}, text));
    if (announcer.children.length > 20) announcer.firstChild?.remove();
}

export function prefersReducedMotion() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function wasReloaded() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
        performance.getEntriesByType("navigation")
    );
    return visit?.type === "reload";
}

/** @type {Karst["jitter"]} */
export function jitter(seed) {
    let state = seed;
    return () => {
        const wave = Math.sin(++state * 12.9898 + seed * 78.233) * 43758.5453;
        return wave - Math.floor(wave);
    };
}

/** @type {Karst["counted"]} */
export function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} trouble "" hides the banner */
export function showBanner(trouble) {
    find("#banner").textContent = trouble;
    find("#banner").hidden = !trouble;
}
