from playwright.sync_api import expect

from tests.browser.student import click, sign_in, verdict
from tests.people import commit

EDITOR = "/contests/main/editor"


def code(page):
    return page.get_by_role("textbox", name="Your strategy")


def write(page, text):
    code(page).press("Control+a")
    page.keyboard.insert_text(text)


def test_a_trial_marks_the_line_of_its_error_and_leaves_the_board_alone(alice, new_page):
    page = sign_in(new_page("/sign-in"), alice, then=EDITOR)
    write(page, "def decide(state):\n    oops = state.yeilds\n    return 'stay'\n")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".error-line")).to_contain_text("oops")

    text = "# 先探后守，看四十块再停\n" + commit(40)
    dropped = page.evaluate_handle(
        """(bytes) => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "我的策略.py"));
            return data;
        }""",
        list(text.encode("gbk")),
    )
    code(page).dispatch_event("drop", {"dataTransfer": dropped})
    expect(code(page)).to_contain_text("先探后守，看四十块再停")
    expect(page.locator(".error-line")).to_have_count(0)
    click(page, "Try")
    expect(verdict(page)).to_contain_text("The same on every map")
    assert alice.board()["entries"] == []

    code(page).focus()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Try")).to_be_focused()


def test_a_draft_survives_a_reload_and_signing_in_but_not_signing_out(alice, new_page):
    page = new_page(EDITOR)
    write(page, "# my secret idea")
    page.reload()
    expect(code(page)).to_have_text("# my secret idea")
    sign_in(page, alice, then=EDITOR)
    expect(code(page)).to_have_text("# my secret idea")

    other_tab = page.context.new_page()
    other_tab.goto(EDITOR)
    expect(code(other_tab)).to_have_text("# my secret idea")
    click(page, "Sign out")
    expect(code(other_tab)).to_contain_text("def decide")
    assert other_tab.evaluate("localStorage.length") == 0
