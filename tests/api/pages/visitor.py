"""Somebody at a browser."""

from contextlib import suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError as NotYet
from playwright.sync_api import expect

ON_SCREEN = """(table, [x, y]) => {
    const matrix = table.getScreenCTM();
    const point = new DOMPoint(x, y).matrixTransform(matrix);
    return [point.x, point.y];
}"""

# A click is over before the page hears that its address has changed.
WATCH_THE_HASH = """(link) => {
    window.moved = new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        setTimeout(done, 5000);
    });
    return link.getAttribute("href").startsWith("#") && link.hash !== location.hash;
}"""


# Every machine has a monospaced font, and with this spacing it is wider than any text face.
# Only a sheet and a printed page may scroll sideways, each within its own box.
TOO_WIDE = """() => {
    const wide = new CSSStyleSheet();
    wide.replaceSync("* { font-family: monospace !important; letter-spacing: 0.1em !important }");
    document.adoptedStyleSheets = [wide];
    const boxes = "html, dialog, main, section, .scroll, .item, .chip, .tile, button, .button";
    const spilt = [...document.querySelectorAll(boxes)]
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.cloneNode().outerHTML + box.innerText.slice(0, 40));
    document.adoptedStyleSheets = [];
    return spilt;
}"""

SERIOUS_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes[0].html]);
}"""

IS_HELD_BACK = """async (form) => {
    while (form.isConnected && form.querySelector("button.primary:disabled"))
        await new Promise((resolve) => setTimeout(resolve, 10));
    return form.isConnected && Boolean(form.querySelector(".unread"));
}"""


def soon(locator):
    """Playwright looks only twice a second after its first few tries, so this starts it afresh."""
    for _ in range(5):
        with suppress(NotYet):
            locator.wait_for(timeout=200)
            break
    return locator


class Visitor:
    def __init__(self, page, touch):
        self.page, self.touch, self.errors = page, touch, []
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def forgets_everything(self):
        """Leaves the page, and keeps nothing but the cache."""
        context = self.page.context
        for other in context.pages:
            if other != self.page:
                other.close()
        self.page.unroute_all(behavior="ignoreErrors")
        context.set_offline(False)
        self.page.goto("/health")
        self.page.evaluate("localStorage.clear()")
        context.clear_cookies()

    @property
    def front(self):
        """The dialog if one is open, and otherwise the page."""
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page.locator("body")

    def press(self, name):
        soon(self.page.get_by_role("button", name=name).filter(visible=True).last).click()

    def tab(self, name):
        if name in ("Ledger", "Dice") and not self.page.locator("#tabs a", has_text=name).count():
            self.tab("Chronicle")
        self._follow(self.page.locator("#tabs, .subtabs").get_by_role("link", name=name).first)

    def go_to(self, *links):
        for name in links:
            self._follow(self.page.locator("main").get_by_role("link", name=name).first)

    def _follow(self, link):
        moves_within = link.evaluate(WATCH_THE_HASH)
        link.click()
        if moves_within:
            self.page.evaluate("window.moved")
        self.arrives()

    def arrives(self):
        """Until then, the last screen's links and buttons would be found."""
        expect(self.page.locator("main[aria-busy]")).to_have_count(0)

    def reads(self, sheet, row, column, text):
        """Looks a value up in a whole sheet, and comes back."""
        self.page.evaluate("sheet => location.assign(`#tab=forces&sheet=${sheet}`)", sheet.lower())
        expect(self.cell(sheet, row, column)).to_have_text(text)
        self.page.go_back()
        self.arrives()

    def field(self, label, group=None):
        within = self.front.get_by_role("group", name=group).last if group else self.front
        found = within.get_by_label(label).and_(self.page.locator("input, select, textarea"))
        return found.filter(visible=True).first

    def sees(self, *texts):
        for text in texts:
            expect(soon(self.page.get_by_text(text).filter(visible=True).first)).to_be_visible()

    def send(self, label="", overruled=False):
        """Sends the open form, and waits until it has been taken."""
        forms = self.front.locator("form").filter(visible=True)
        form = forms.filter(has=self.page.get_by_role("button", name=label)).first.element_handle()
        selector = ".overruling button" if overruled else "button.primary"
        with self.page.expect_response(lambda response: "/inputs" in response.url) as answer:
            (button := form.query_selector(selector)).click()
            # No person is quick enough to press before a warning is on show, as a test may.
            if form.evaluate(IS_HELD_BACK):
                button.click()
        assert answer.value.ok, answer.value.text()
        form.wait_for_element_state("hidden")

    def do(self, offer):
        soon(self.page.locator(".offers").get_by_role("button", name=offer).first).click()

    def roll(self, *faces):
        for face in faces:
            self.press(f"Face {face}")
        self.send()

    def name_card(self, name):
        self.sees("Name what was drawn")
        if self.page.locator("form select").count():
            self.page.locator("form select").select_option(label=name)
        else:
            self.page.get_by_role("radio", name=name).check()
        self.send()

    def tap(self, at, within=None):
        table = (within or self.page).locator(".table")
        table.scroll_into_view_if_needed()
        x, y = table.evaluate(ON_SCREEN, list(at))
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def stores(self, **counts):
        for name, count in counts.items():
            expect(self.page.locator(".tile:visible", has_text=name).locator("b")).to_have_text(
                str(count)
            )

    def cell(self, sheet, row, column):
        rows = self.page.get_by_role("table", name=sheet).locator("tr")
        named = rows.filter(has=self.page.locator('[data-column="Name"]', has_text=row))
        return named.first.locator(f'[data-column="{column}"]')

    def check_access(self):
        """No serious finding by axe, and nothing too wide."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate(SERIOUS_FINDINGS)
        assert not found, found
        self.check_width()

    def check_width(self):
        """Nothing spills out of its box, in a font that is wider than the machine's own."""
        spilt = self.page.evaluate(TOO_WIDE)
        assert not spilt, spilt
