// Runs axe-core without asking it what is already known. Its rules about colour take most of its time, since for a
// single word they map the whole page. So they get only text that may be too dim, of a kind that has not yet passed.
(() => {
  const CONTRAST = "color-contrast";
  const LINKS = "link-in-text-block";
  const SPACING = "avoid-inline-spacing";
  const GRAVE = ["serious", "critical"];
  // A frame has no axe-core in it, and would only be waited for. Markup is cheaper to name than a selector.
  const OPTIONS = { preload: false, iframes: false, selectors: false };
  // What axe-core's contrast rule leaves out anyway.
  const EXEMPT = ":disabled, [type=hidden], [type=checkbox], [type=radio], [type=range], [type=color]";
  const UNPAINTED = "rgba(0, 0, 0, 0),none,1,normal";
  const PICTURES = "img, canvas, svg, video, iframe";
  const BLOCKS = ["block", "list-item", "table", "flex", "grid"];
  // What can have a role that hides its children from a screen reader.
  const LEAVES = "[role], button, hr, img, input, math, meter, option, progress, summary, svg";

  // Two 32-bit hashes in one number, since every kind that has passed is sent to every page.
  function digest(text) {
    let [high, low] = [0, 0];
    for (let at = 0; at < text.length; at += 1) {
      high = Math.imul(high ^ text.charCodeAt(at), 2654435761);
      low = Math.imul(low ^ text.charCodeAt(at), 1597334677);
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
  }

  const ownText = (element) => [...element.childNodes].map((node) => (node instanceof Text ? node.data : "")).join("").trim();

  const decoration = (element) => getComputedStyle(element, "::before").position === "absolute" && element.getAttribute("class");
  // axe-core leaves out what is behind it.
  const loneModal = () => (document.querySelectorAll(":modal").length === 1 ? document.querySelector(":modal") : null);
  const overlap = (one, other) => one.left + 1 < other.right && other.left + 1 < one.right && one.top + 1 < other.bottom && other.top + 1 < one.bottom;

  /** Every element that is drawn, with what it and its ancestors paint. Its `base` is the nearest that is opaque. */
  function* drawn(element, parent) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.clipPath === "inset(50%)") return; // The last is for screen readers alone.
    const own = [style.backgroundColor, style.backgroundImage, style.opacity, style.mixBlendMode].join();
    const paints = own !== UNPAINTED || element.matches(PICTURES);
    const faded = parent?.faded || style.opacity !== "1" || style.mixBlendMode !== "normal";
    const opaque = !parent || (!faded && style.backgroundColor.startsWith("rgb("));
    const below = opaque ? "" : parent.paint;
    const item = { element, parent, style, paints, faded, paint: paints ? `${below}|${own}` : below, base: opaque ? element : parent.base };
    if (style.display === "contents" || element.checkVisibility()) yield item;
    if (element.matches("svg")) return; // axe-core gives no verdict on text in a picture.
    const folded = element.matches("details:not([open])");
    for (const child of element.children) if (!folded || child.matches("summary")) yield* drawn(child, item);
  }

  /** The elements whose text may be too dim, by all that decides their contrast: the ink, the size, and what lies behind. */
  function kindsOfText(all) {
    const painted = all.filter(({ paints }) => paints).map((item) => ({ ...item, box: item.element.getBoundingClientRect() }));
    const modal = loneModal();
    const kinds = new Map();
    for (const item of all) {
      const { element, style, paint, base } = item;
      if (!(element.matches("input, select, textarea") || ownText(element)) || element.matches(EXEMPT)) continue;
      if (modal && !modal.contains(element)) continue;
      const box = element.getBoundingClientRect();
      if (element.matches(".skip") && box.bottom <= 0) continue;
      const baseBox = base.getBoundingClientRect();
      const spills = box.left < baseBox.left - 1 || box.right > baseBox.right + 1 || box.top < baseBox.top - 1 || box.bottom > baseBox.bottom + 1;
      const behind = painted.filter((other) => overlap(box, other.box) && !other.element.contains(element)
        && (spills || base.contains(other.element)) && !(element.contains(other.element) && other.style.position === "static"));
      if (window.surelyLegible(item, behind, spills)) continue;
      const size = parseFloat(style.fontSize);
      const ink = [style.color, style.webkitTextFillColor, style.webkitTextStroke, style.textShadow, size >= 24, size >= 18.6 && [size, style.fontWeight]];
      const kind = digest([ink, paint, spills, decoration(element), ...new Set(behind.map((other) => other.paint))].join());
      kinds.set(kind, kinds.get(kind) ?? []).get(kind).push(element);
    }
    return kinds;
  }

  const isBlock = (element) => BLOCKS.includes(getComputedStyle(element).display);
  const blockAround = ({ parentElement: parent }) => (isBlock(parent) ? parent : blockAround(parent));
  const hasProse = (element) => ownText(element) || [...element.children].some((child) => !child.matches("a[href], button") && !isBlock(child) && hasProse(child));

  /** Whether a link in running text may have only its colour to set it apart. */
  const hasBareLink = () => [...(loneModal() ?? document).querySelectorAll("a[href], [role=link]")].some((link) => {
    if (!link.checkVisibility() || !link.innerText) return false;
    const [own, around] = [link, link.parentElement].map((element) => getComputedStyle(element));
    const boxed = ["block", "flex", "grid", "inline-block"].includes(own.display);
    return !boxed && own.textDecorationLine === around.textDecorationLine && hasProse(blockAround(link));
  });

  const faultsIn = ({ id, violations }) => violations
    .filter(({ impact }) => GRAVE.includes(impact))
    .map(({ node, any, all, none }) => `${id} at ${node.source.slice(0, 300)}: ${[...any, ...all, ...none].map(({ message }) => message).join("; ")}`);

  const axe = () => window.axe ?? (window.loadAxe(), window.axe);

  function graveRules() {
    return axe().getRules()
      .map(({ ruleId }) => axe().utils.getRule(ruleId))
      .filter(({ impact, enabled, reviewOnFail }) => (!impact || GRAVE.includes(impact)) && enabled && !reviewOnFail)
      .filter(({ tags }) => !tags.some((tag) => ["experimental", "deprecated"].includes(tag)))
      .map(({ id }) => id);
  }

  /** These rules would ask of every element whether it is hidden, and only then whether it concerns them. */
  function narrowedRules(within) {
    const names = new Set([...within.querySelectorAll("*"), within].flatMap((one) => one.getAttributeNames()));
    const aria = ["[aria-label]", ...[...names].filter((name) => name.startsWith("aria-")).map((name) => `[${name}]`)].join();
    const selectors = {
      "aria-allowed-attr": aria,
      "aria-conditional-attr": aria,
      "aria-prohibited-attr": aria,
      "aria-valid-attr": aria,
      "aria-valid-attr-value": aria,
      "autocomplete-valid": "[autocomplete]",
      "label-content-name-mismatch": "[aria-label], [aria-labelledby]",
      "nested-interactive": LEAVES,
      "scrollable-region-focusable": "[data-scrolls]:not(select, textarea)",
    };
    return Object.entries(selectors).map(([id, selector]) => ({ id, selector }));
  }

  /** axe-core knows a modal by the backdrop 10 px from its corner. If that is off the screen, it maps the whole page. */
  function clearOfTheEdge(modal) {
    const { left, top } = modal.getBoundingClientRect();
    const margin = `${Math.max(top, 11)}px 0 0 ${Math.max(left, 11)}px`;
    return left < 11 || top < 11 ? modal.animate({ margin }, { fill: "forwards" }) : null;
  }

  /** Runs `rules` on the page or a part of it, and the contrast rule on `texts`. */
  async function ask(within, rules, texts, scrollers) {
    if (!rules.length && !texts.length) return { faults: [], judged: new Map() };
    const mark = (on) => {
      for (const element of texts) element.toggleAttribute("data-judged", on);
      for (const element of scrollers) element.toggleAttribute("data-scrolls", on);
    };
    mark(true);
    const moved = loneModal() && clearOfTheEdge(loneModal());
    axe().configure({ rules: [{ id: CONTRAST, selector: "[data-judged]" }, ...narrowedRules(within ?? document.documentElement)] });
    const report = await axe().run(within ?? document, { ...OPTIONS, runOnly: [...rules, CONTRAST], reporter: (raw, _, resolve) => resolve(raw) });
    moved?.cancel();
    mark(false);
    const { passes, incomplete, violations } = report.find(({ id }) => id === CONTRAST);
    // It also passes what it takes to be out of sight, with no ratio.
    const measured = passes.filter(({ any }) => any[0]?.data?.contrastRatio);
    // No other text of its kind would get a verdict either.
    const beyond = incomplete.filter(({ node, any }) => {
      const reason = any[0]?.data?.messageKey;
      return ["bgGradient", "bgImage"].includes(reason) || (reason === "pseudoContent" && decoration(node.element));
    });
    const judged = new Map([...[...measured, ...beyond].map(({ node }) => [node.element, true]), ...violations.map(({ node }) => [node.element, false])]);
    return { faults: report.flatMap(faultsIn), judged };
  }

  window.judge = async ({ dialogOnly, coloursOnly, passed }) => {
    const rules = coloursOnly ? [] : graveRules().filter((id) => ![CONTRAST, LINKS, SPACING].includes(id));
    if (hasBareLink()) rules.push(LINKS);
    if (!coloursOnly && document.querySelector("[style*=important i]")) rules.push(SPACING); // It objects to nothing else.
    const known = new Set(passed.split(" ").map(Number));
    const all = [...drawn(document.documentElement)];
    const scrollers = all.filter(({ style }) => /auto|scroll/.test(style.overflow)).map(({ element }) => element);
    const kinds = [...kindsOfText(all)].filter(([kind]) => !known.has(kind));
    const { faults, judged } = await ask(dialogOnly ? loneModal() : null, rules, kinds.flatMap(([, texts]) => texts), scrollers);
    const verdicts = (texts) => texts.map((element) => judged.get(element));
    const clean = kinds.filter(([, texts]) => verdicts(texts).includes(true) && !verdicts(texts).includes(false));
    return { faults, passed: clean.map(([kind]) => kind) };
  };
})();
