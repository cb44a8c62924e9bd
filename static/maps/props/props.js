// Draws a scene's pictures, emblems, labels and pins.
import { useStyles } from "../view/layers.js";
import { pinned, setAttributes, svg } from "../view/svg.js";
import { transform } from "./frames.js";
import { emblem, keep } from "./drawing.js";
import { cutToKnownGround } from "./known.js";

await useStyles(new URL("props.css", import.meta.url));

const PIN = "M0 0C-5-9-15-15-15-26a15 15 0 0 1 30 0C15-15 5-9 0 0Z";
// Browsers lay out tiny text badly, so a label is drawn this high and scaled down.
const LABEL_HEIGHT = 100;

export function describe({ kind, name, hidden, locked }) {
  const noun = { label: "Label: ", pin: "Pin: " }[kind] ?? "";
  return [`${noun}${name || "Picture"}`, hidden && "hidden", locked && "locked"].filter(Boolean).join(", ");
}

/** A picture or an emblem fills the unit square, which its frame stretches. */
function body({ kind, picture, name, emblem: key, frame }) {
  const square = { x: -0.5, y: -0.5, width: 1, height: 1, preserveAspectRatio: "none" };
  if (kind === "picture") return svg("image", { href: picture, ...square });
  if (kind === "emblem") return emblem(key, { ...square, class: "prop-emblem" });
  const textLength = (frame.size[0] / frame.size[1]) * LABEL_HEIGHT;
  return svg("text", { class: "prop-label", textLength, lengthAdjust: "spacingAndGlyphs" }, name);
}

export function place(element, { kind, frame }) {
  if (kind === "pin") return element.setAttribute("transform", `translate(${frame.at})`);
  const scale = kind === "label" ? frame.size[1] / LABEL_HEIGHT : frame.size;
  element.setAttribute("transform", `${transform(frame)} scale(${scale})`);
}

function pin(prop) {
  const mark = emblem(prop.emblem || "scroll-unfurled", { x: -10, y: -36, width: 20, height: 20, class: "pin-emblem" });
  const reach = svg("circle", { cy: -20, r: 22, class: "pin-reach" });
  return pinned([0, 0], reach, svg("path", { d: PIN, class: "pin-body" }), mark, svg("text", { y: 11, class: "piece-name" }, prop.name));
}

export function drawProp(prop) {
  const classes = `prop colour-${prop.colour}${prop.hidden ? " is-hidden" : ""}`;
  const element = svg("g", { class: classes, role: "img", "aria-label": describe(prop), "data-prop": prop.id ?? "" });
  element.append(prop.kind === "pin" ? pin(prop) : body(prop));
  if (prop.url) setAttributes(element, { role: "link", tabindex: 0, "data-pin": prop.url });
  place(element, prop);
  return element;
}

/** Show a piece where the GM is holding it, or where it lies. */
export function hold(board, id) {
  const prop = board.state.props.find((one) => one.id === id);
  const element = board.stage.querySelector(`[data-prop="${id}"]`);
  if (prop && element) place(element, { ...prop, frame: board.drafts.get(id) ?? prop.frame });
}

/** A picture is fetched again as more of it is seen. The old one stays until the new one has come. */
function redrawProp(layer, prop) {
  const element = drawProp(prop);
  const fresh = element.querySelector("image");
  const old = fresh && layer.querySelector(`[data-prop="${prop.id}"] image`);
  if (!old || old.getAttribute("href") === prop.picture) return element;
  element.prepend(old);
  fresh.onload = fresh.onerror = () => old.parentNode === element && old.remove();
  return element;
}

export function draw(board) {
  const { props } = board.state;
  board.ground.onRevealed = () => cutToKnownGround(board);
  cutToKnownGround(board);
  board.layers.props.dataset.lighting = board.scene.lighting;
  keep(board.layers.props, props.filter(({ kind }) => kind !== "pin"), (prop) => redrawProp(board.layers.props, prop));
  keep(board.layers.pins, props.filter(({ kind }) => kind === "pin"), drawProp);
  for (const id of board.drafts.keys()) hold(board, id);
}
