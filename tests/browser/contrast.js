// WCAG's contrast ratio, against every colour that could lie behind a text. This only clears text; axe-core finds faults.
(() => {
  const WHITE = [1, 1, 1, 1];
  const MOST_GROUNDS = 64;
  // axe-core rounds each channel that it blends.
  const MARGIN = 0.1;
  const parsed = new Map();

  /** Red, green, blue and alpha from 0 to 1, or nothing for a colour in another space. */
  function parse(text) {
    if (!parsed.has(text)) {
      const [, form, numbers] = /^(rgba?\(|color\(srgb )([\d., /]+)\)$/.exec(text) ?? [];
      const [red, green, blue, alpha = 1] = numbers?.split(/[, /]+/).map(Number) ?? [];
      parsed.set(text, form && [...[red, green, blue].map((one) => (form.startsWith("rgb") ? one / 255 : one)), alpha]);
    }
    return parsed.get(text);
  }

  const over = (top, under) => [...[0, 1, 2].map((at) => top[at] * top[3] + under[at] * (1 - top[3])), 1];
  const linear = (channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);

  function ratio(ink, ground) {
    const [one, other] = [luminance(over(ink, ground)) + 0.05, luminance(ground) + 0.05];
    return Math.max(one / other, other / one);
  }

  /** The window's own colour, which it takes from the root or else from the body. */
  function canvas() {
    const [root, body] = [document.documentElement, document.body].map((one) => parse(getComputedStyle(one).backgroundColor));
    const colour = root?.[3] === 0 ? body : root;
    return colour && over(colour, WHITE);
  }

  /** Each opaque colour among `layers`, under every choice of the translucent ones. Nothing, if they are too many. */
  function groundsOf(layers) {
    let grounds = [...new Set(layers)].filter((layer) => layer[3] === 1);
    for (const veil of layers.filter((layer) => layer[3] > 0 && layer[3] < 1)) {
      grounds = grounds.flatMap((ground) => [ground, over(veil, ground)]);
      if (grounds.length > MOST_GROUNDS) return [];
    }
    return grounds;
  }

  /** `item` and `behind` are as accessibility.js draws them. Pictures are left out, as axe-core never faults text on one. */
  window.surelyLegible = (item, behind, spills) => {
    const { style, base } = item;
    if (item.faded || behind.some(({ faded }) => faded)) return false;
    if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return false;
    const around = [];
    for (let one = item; one; one = one.element === base && !spills ? null : one.parent) {
      if (one.paints) around.unshift(one);
    }
    const layers = [...around, ...behind].map((one) => parse(one.style.backgroundColor));
    if (spills || base === document.documentElement) layers.push(canvas());
    const inks = [style.color, style.webkitTextFillColor].map(parse);
    if ([...layers, ...inks].includes(undefined)) return false;
    const size = parseFloat(style.fontSize);
    const least = (size >= 24 || (size >= 18.7 && style.fontWeight >= 700) ? 3 : 4.5) + MARGIN;
    const grounds = groundsOf(layers);
    return grounds.length > 0 && grounds.every((ground) => inks.every((ink) => ratio(ink, ground) >= least));
  };
})();
