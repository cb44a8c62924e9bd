import sys

import pytest
from django.templatetags.static import static

from tabletop.accounts.models import User
from tests.browser.harness import DESKTOP, assert_accessible, carry_axe
from tests.browser.tour import Tour


def test_the_content_policy_stops_inline_scripts(visit):
    owner = User.objects.create_superuser("owner")
    page = visit(owner, "/admin/", allow=["Content Security Policy"])
    with page.expect_console_message(lambda message: message.type == "error" and "Policy" in message.text):
        page.evaluate("document.body.appendChild(document.createElement('script')).append('window.ran = 1')")
    assert page.evaluate("window.ran") is None
    assert page.get_by_text("Site administration").is_visible()


def test_a_context_keeps_nothing_of_the_test_before(contexts, site):
    with contexts.borrowed(base_url=site, **DESKTOP) as first:
        page = first.new_page()
        page.goto(blank := static("favicon.svg"))
        page.evaluate("localStorage.a = sessionStorage.a = 1, caches.open('a')")
        first.add_cookies([{"name": "a", "value": "1", "url": site}])
        first.set_offline(True)
    with contexts.borrowed(base_url=site, **DESKTOP) as second:
        assert second is first
        assert page.is_closed()
        page = second.new_page()
        page.goto(f"{blank}?not-cached")  # So it must be online.
        kept = "async () => [localStorage.length, sessionStorage.length, await caches.keys()]"
        assert (page.evaluate(kept), second.cookies()) == ([0, 0, []], [])


def test_axe_finds_a_button_without_a_name(new_page):
    page = new_page()
    page.set_content("<html lang='en'><title>Test</title><button></button></html>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


def test_a_tour_reports_every_fault_of_a_page(new_page):
    page, tour = carry_axe(new_page()), Tour()
    style = "p { width: 3000px } @media (prefers-color-scheme: dark) { p { color: silver } }"
    page.goto(f"data:text/html,<html lang=en><title>A</title><style>{style}</style><button></button><p>Dim")
    tour.look(page, "here")
    with pytest.raises(AssertionError, match=r"(?s)px wide.*light.*button-name.*dark.*color-contrast.*never"):
        tour.assert_clean("elsewhere")


FAULTS_OF_COLOUR = (
    "<p style='color: silver'>Dim",
    "<div style='background: #333'><p>Dim</div>",
    "<div style='opacity: 0.2'><p>Dim</div>",
    "<div style='height: 5em; margin-bottom: -5em; background: #333'></div><p>Dim",
    "<p style='color: #777'>Dim",  # 4.48 to 1
    "<p style='color: #0005'>Dim",
    "<p style='color: oklch(0.8 0 0)'>Dim",
    "<p style='-webkit-text-fill-color: silver'>Dim",
    "<div style='background: #0008'><p style='background: #0008'>Dim</div>",
    "<div style='background: #000; height: 0; color: #eee'><p style='padding-top: 2em'>Dim</div>",
    "<h1 style='color: #888'>Large enough</h1><p style='color: #888'>Dim",
    "<p style='color: silver; margin-left: -999em'>Out of sight<p style='color: silver'>Dim",
    "<p>A sentence with a link in it: <a href=/ style='color: navy; text-decoration: none'>Dim</a>",
)


def test_text_that_has_passed_does_not_vouch_for_text_that_is_dim(new_page):
    page = new_page()
    page.set_content("<html lang=en><title>A</title><p>Plain")
    assert_accessible(page)
    for fault in FAULTS_OF_COLOUR:
        page.evaluate("html => { document.body.innerHTML = html; }", f"<p>Plain</p>{fault}")
        with pytest.raises(AssertionError, match=r"(color-contrast|link-in-text-block) at .*Dim"):
            assert_accessible(page, colours_only=True)


# accessibility.js shows each of these rules only a part of the page.
FAULTS_BY_RULE = {
    "aria-allowed-attr": "<p aria-checked=true>A</p>",
    "aria-conditional-attr": "<input type=checkbox title=A aria-checked=true>",
    "aria-prohibited-attr": "<span aria-label=A></span>",
    "aria-valid-attr": "<p aria-nonsense=A>A</p>",
    "aria-valid-attr-value": "<p aria-busy=very>A</p>",
    "autocomplete-valid": "<input title=A autocomplete=nonsense>",
    "avoid-inline-spacing": "<p style='word-spacing: 0 !important'>A few words</p>",
    "label-content-name-mismatch": "<button aria-label=Close>Open</button>",
    "link-in-text-block": "<p><i>Go by</i> <a href=/ style='color: navy; text-decoration: none'>link</a></p>",
    "nested-interactive": "<button>A <a href=/>link</a></button>",
    "scrollable-region-focusable": "<div style='height: 1em; overflow-y: auto'>A<br>B<br>C<br>D</div>",
}


def test_a_rule_that_is_spared_most_of_a_page_still_finds_its_fault(new_page):
    page = new_page()
    page.set_content("<html lang=en><title>A</title>" + "".join(FAULTS_BY_RULE.values()))
    with pytest.raises(AssertionError) as faults:
        assert_accessible(page)
    assert [rule for rule in FAULTS_BY_RULE if f"{rule} at " not in str(faults.value)] == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does Chromium get its fonts from fontconfig.")
def test_the_browser_has_wide_fonts_whatever_the_machine_has(new_page):
    page = new_page()
    measure = """font => {
        const canvas = document.createElement("canvas").getContext("2d");
        canvas.font = font;
        return canvas.measureText("m").width;
    }"""
    # The advance of DejaVu Sans's m, plain and bold, in its 2,048 units to the em. Arial's is 1,706.
    for family in ("system-ui", "sans-serif", "serif", "Arial"):
        widths = [page.evaluate(measure, f"{weight} 2048px {family}") for weight in ("normal", "bold")]
        assert widths == pytest.approx([1995, 2134], abs=1), family
