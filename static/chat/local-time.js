// The server does not know the reader's time zone.
const STYLES = { clock: { timeStyle: "short" }, calendar: { dateStyle: "medium", timeStyle: "short" } };
// A format is slow to make, and most pages show no time.
const formats = {};

customElements.define("local-time", class extends HTMLElement {
  connectedCallback() {
    const at = new Date(this.getAttribute("at"));
    const today = at.toDateString() === new Date().toDateString();
    const style = today && !this.hasAttribute("dated") ? "clock" : "calendar";
    formats[style] ??= new Intl.DateTimeFormat(undefined, STYLES[style]);
    this.textContent = formats[style].format(at);
  }
});
