from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """No serious axe-core finding, and nothing that makes the page scroll sideways."""
    found = Axe().run(page).response["violations"]
    serious = {
        each["id"]: [node["html"] for node in each["nodes"][:3]]
        for each in found
        if each["impact"] in ("serious", "critical")
    }
    assert serious == {}, page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
