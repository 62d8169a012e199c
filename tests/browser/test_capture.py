"""What counts as a choice, and what its list holds."""

import json

import pytest

from tests.browser.harness import PANEL_HOST, Chromium
from tests.browser.site import cards, listing, picks, product, shown

FIRST_WINDOW = list(range(1, 9))


def on_click(selector, script):
    return f"<script>document.querySelector('{selector}').onclick = () => {{ {script} }}</script>"


def set_cards(html):
    return f"document.querySelector('ul').innerHTML = {json.dumps(html)};"


def test_each_way_of_opening_an_offer_counts_once(chromium, visit):
    tab = visit()
    tab.click("#card-1 a", button="middle")
    tab.click("#card-1 a", button="middle")
    tab.click("#card-2 a", modifiers=["ControlOrMeta"])
    tab.press("#card-3 a", "ControlOrMeta+Enter")
    tab.press("#card-4 a", "Enter")
    tab.wait_for_url("**/product/**")
    tab.go_back()
    tab.click("#card-4 a", button="middle")
    tab.click("#card-5 img")

    choices = chromium.choices(5)
    assert picks(choices) == [("click", number) for number in range(1, 6)]
    assert len({event["list"] for event in choices}) == 1, "Back resumes the list"


def test_scripts_and_other_controls_invent_no_choice(chromium, site, visit):
    more = '<a class="brand" href="/brands/alder">Alder</a></li>'
    site.pages["/search"] = listing().replace("</li>", more)
    tab = visit()
    tab.evaluate("addEventListener('click', (event) => event.preventDefault())")
    tab.evaluate("for (const control of document.querySelectorAll('#card-1 :is(a, button)')) control.click()")
    tab.dispatch_event("#card-1 a", "auxclick", {"button": 1})
    tab.click("#card-2 .save")
    tab.click("#card-2 .brand")
    tab.click("#card-3 .price")
    tab.click("#card-3 a", button="right")
    tab.click("#card-4 a")

    assert picks(chromium.choices()) == [("click", 4)]


def test_shop_cannot_hide_a_click(chromium, site, visit):
    hide = "addEventListener('click', (event) => event.stopImmediatePropagation(), true)"
    site.pages["/search"] = listing(extra=f"<script>{hide}</script>")
    visit().click("#card-2 a")

    assert picks(chromium.choices()) == [("click", 2)]


def test_press_that_leads_to_the_offer_counts_when_its_page_opens(chromium, site, visit):
    site.pages["/search"] = listing(extra=on_click("#card-2", "location = '/product/1002'"))
    tab = visit()
    tab.click("#card-3 a", button="right")
    tab.click("#card-2 .price")
    chromium.choices()
    visit("/product/1003")

    assert picks(chromium.choices(2)) == [("click", 2), ("click", 3)]


def test_cart_on_a_card_and_on_the_offers_page_join_its_list(chromium, visit):
    tab = visit()
    tab.dblclick("#card-2 .add")
    tab.click("#card-3 a")
    tab.wait_for_url("**/product/**")
    opened = chromium.reading(tab)
    tab.click("#buy")

    choices = chromium.choices(3)
    assert picks(choices) == [("cart", 2), ("click", 3), ("cart", 3)]
    assert {(event["list"], event["task"]) for event in choices} == {(opened["from"], "tent")}
    assert shown(choices[2]) == FIRST_WINDOW


def test_cart_of_a_recommendation_is_not_the_pages_product(chromium, site, visit):
    site.pages["/product/1003"] = product(3, f"<h2>You may also like</h2><ul>{cards(range(30, 34))}</ul>")
    visit("/product/1003").click("#card-31 .add")
    visit("/product/1004").click("#buy")

    [choice] = chromium.choices()
    assert (picks([choice]), shown(choice)) == ([("cart", 4)], [4])


def test_only_controls_that_add_are_cart_controls(chromium, site, visit):
    others = [
        '<a href="#" aria-label="0 items in cart">Cart</a>',
        '<a href="#">Zum Warenkorb</a>',
        '<button class="add-to-cart-modal">Continue shopping</button>',
        "<button>Add to list</button>",
        "<button>Add all to cart</button>",
        '<button aria-disabled="true">Add to cart</button>',
        "<form><select required><option></select><button>Add to bag</button></form>",
    ]
    adding = [
        "<button>In den Warenkorb</button>",
        '<input type="submit" value="Adauga in Cos">',
        '<a href="#" class="addToCart">Je fonce</a>',
    ]
    site.pages["/product/1001"] = product(1, f"<p id='others'></p>{''.join(others)}")
    tab = visit("/product/1001")
    for control in tab.locator("#others ~ :is(a, button), #others ~ form button").all():
        control.click(force=True)
    for number, control in enumerate(adding, 2):
        site.pages[f"/product/100{number}"] = product(number, control)
        tab.goto(site.url(f"/product/100{number}"))
        tab.click("main > :last-child")

    assert picks(chromium.choices(3)) == [("cart", 2), ("cart", 3), ("cart", 4)]


def test_all_cards_are_ranked_but_only_those_in_view_are_shown(chromium, visit):
    tab = visit()
    assert len(chromium.reading(tab)["offers"]) == 24
    [view] = chromium.until(chromium.events, "the view")
    assert (shown(view), view.get("chosen")) == (FIRST_WINDOW, None)

    tab.evaluate("scrollTo(0, document.body.scrollHeight)")
    tab.evaluate("new Promise((done) => new IntersectionObserver(done).observe(document.body))")
    tab.click("#card-23 a")
    [choice] = chromium.choices()
    assert shown(choice) == [*FIRST_WINDOW, *range(17, 25)]
    assert [offer["position"] for offer in choice["shown"]] == shown(choice)


def test_offer_with_two_cards_is_one_offer(chromium, site, visit):
    site.pages["/search"] = listing([1, 2, 3, 4, 5, 2, 7, 8])
    tab = visit()
    tab.locator("#card-2 a").last.click()

    [choice] = chromium.choices()
    assert sorted(shown(choice)) == [1, 2, 3, 4, 5, 7, 8]


def test_endless_scrolling_grows_the_list(chromium, site, visit):
    site.pages["/search"] = listing(FIRST_WINDOW)
    tab = visit()
    before = chromium.reading(tab)
    tab.evaluate(
        """(html) => {
          document.querySelector("ul").insertAdjacentHTML("beforeend", html);
          history.replaceState(null, "", "?q=tent&page=2");
        }""",
        cards(range(9, 17)),
    )
    after = chromium.reading(tab, lambda read: len(read["offers"]) == 16)
    tab.click("#card-14 a")

    [choice] = chromium.choices()
    assert before["list"] == after["list"] == choice["list"]
    assert set(shown(choice)) >= {*FIRST_WINDOW, 14}


@pytest.mark.parametrize(
    "narrow",
    [
        set_cards(cards([2, 4, 6, 8])),
        "for (const odd of document.querySelectorAll('li:nth-child(odd)')) odd.style.display = 'none'",
    ],
    ids=["redrawn", "hidden"],
)
def test_filter_makes_a_list_of_its_own(chromium, site, visit, narrow):
    site.pages["/search"] = listing(FIRST_WINDOW, on_click("h1", narrow))
    tab = visit()
    unfiltered = chromium.reading(tab)
    tab.click("h1")
    chromium.reading(tab, lambda read: len(read["offers"]) == 4)
    tab.click("#card-6 a")

    [choice] = chromium.choices()
    assert shown(choice) == [2, 4, 6, 8]
    assert choice["list"] != unfiltered["list"]


def test_single_page_shop_keeps_each_search_apart(chromium, site, visit):
    stoves = cards(range(31, 39), "Stove")
    site.pages["/search"] = listing(
        FIRST_WINDOW, f"<script>onpopstate = () => {{ {set_cards(cards(FIRST_WINDOW))} }}</script>"
    )
    tab = visit()
    [tents] = chromium.until(chromium.events, "the view")
    tab.evaluate("history.pushState(null, '', '?q=stove'); document.querySelector('h1').append('…')")
    tab.click("#card-1 .add")
    tab.evaluate(set_cards(stoves))
    tab.click("#card-33 .add")
    tab.go_back()
    chromium.reading(tab, lambda read: read["task"] == "tent")
    tab.click("#card-2 .add")

    while_loading, stove, after_back = chromium.choices(3)
    assert (stove["task"], shown(stove)) == ("stove", list(range(31, 39)))
    assert while_loading["list"] == after_back["list"] == tents["list"] != stove["list"]
    assert not [event for event in chromium.events() if event["task"] == "stove" and 1 in shown(event)]


def test_click_on_a_card_that_has_just_appeared_counts(chromium, site, visit):
    tab = visit()
    # The pointer is down while the cards change, so the click follows before any reading could.
    tab.evaluate(
        f"""() => {{ addEventListener("mouseup", () => {{
          const pressed = document.querySelector("#card-1");
          for (const other of document.querySelectorAll("li:not(#card-1)")) other.remove();
          pressed.insertAdjacentHTML("afterend", {json.dumps(cards(range(32, 39)))});
          pressed.querySelector("a").href = "/product/1031";
        }}) }}"""
    )
    tab.click("#card-1 a")

    [choice] = chromium.choices()
    assert (picks([choice]), shown(choice)) == ([("click", 31)], list(range(31, 39)))


def test_choice_carries_the_shoppers_time_and_place(chromium, visit):
    chromium.ask("setPlace", {"kind": "label", "label": "home"})
    tab = visit()
    tab.click("#card-1 .add")
    chromium.choices()
    chromium.ask("setPlace", {"kind": "zone"})
    tab.click("#card-2 .add")

    at_home, elsewhere = chromium.choices(2)
    assert (at_home["place"], elsewhere["place"]) == ("home", "Asia/Tehran")
    assert at_home["time"].endswith("+03:30")


def test_panel_finds_the_shops_search_and_marks_a_card_on_request(chromium, site, visit):
    tab = visit("/search?q=tent&session=secret")
    read = chromium.reading(tab)
    assert read["search"] == site.url("/search?q={q}")
    assert tab.evaluate("document.getAnimations().length") == 0

    assert chromium.ask("show", read["offers"][22]["id"], sender=chromium.panel(tab))
    assert tab.evaluate("document.getAnimations()[0].effect.target.id") == "card-23"
    tab.wait_for_function("scrollY > 1000")
    assert chromium.reading(visit("/product/1001"))["search"] == site.url("/search?q={q}")


def test_forgotten_search_records_no_more(chromium, visit):
    tab = visit()
    chromium.ask("record", {"type": "removal", "lists": [chromium.reading(tab)["list"]]})
    tab.click("#card-1 .add")
    visit("/product/1009").click("#buy")

    assert picks(chromium.choices()) == [("cart", 9)]


def test_panel_withstands_the_shops_styles_policy_and_framework(chromium, site, visit):
    site.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'self'; frame-src 'none'"
    site.pages["/style.css"] += """
        html { transform: translateX(-300px) } body > div, iframe { display: none !important; opacity: 0 }
        header { position: fixed; inset: 0; height: auto; z-index: 2147483647 }"""
    tab = visit()
    tab.evaluate("document.querySelector('[data-cartwise]').remove()")
    chromium.until(lambda: tab.locator(PANEL_HOST).count(), "the panel to return")
    chromium.panel(tab).get_by_role("button", name="Open Cartwise").click()

    tab.wait_for_function("() => document.elementFromPoint(innerWidth - 100, 400).matches('[data-cartwise]')")


def test_page_restored_from_the_cache_goes_on_with_its_list(playwright, extension, tmp_path, server, site):
    with_cache = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with Chromium(playwright, tmp_path / "profile", extension, **with_cache) as chromium:
        chromium.pair(server)
        chromium.enable(site.url())
        tab = chromium.open(site.url())
        chromium.reading(tab)
        tab.evaluate("addEventListener('pageshow', (it) => it.persisted && (document.title = 'Restored'))")
        # The frame's removal races with the navigation, so here it gets a head start.
        with tab.expect_event("framedetached"):
            tab.evaluate("dispatchEvent(new Event('beforeunload'))")
        tab.click("#card-2 a")
        tab.wait_for_url("**/product/**")
        tab.evaluate("history.back()")
        # Playwright loses sight of a restored page, so the extension is asked instead.
        is_read_again = """chrome.tabs.query({title: "Restored"})
            .then(([tab]) => chrome.tabs.sendMessage(tab.id, {name: "listed", args: []}, {frameId: 0}))
            .then((answer) => answer.value, () => null)"""
        chromium.until(lambda: chromium.control.evaluate(is_read_again), "the page to be restored")
        tab.mouse.click(520, 150)

        choices = chromium.choices(2)
        assert picks(choices) == [("click", 2), ("click", 3)]
        assert choices[0]["list"] == choices[1]["list"]
