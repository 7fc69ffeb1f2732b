import pytest
from bs4 import BeautifulSoup

from tests.people import ok, refusal

EDGE = "Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/150.0 Safari/537.36 Edg/150.0"


def sign_in(site, code):
    body, headers = {"recovery_code": code}, {"User-Agent": EDGE}
    return site.person().post("/api/devices", json=body, headers=headers)


def test_a_player_signs_out_another_of_their_devices_and_nobody_elses(site, alice, bob):
    laptop = site.person(ok(sign_in(site, alice.recovery_code))["token"])
    other, current = ok(alice.get("/api/me"))["devices"]
    assert (other["label"], other["current"], current["current"]) == ("Edge · Windows", False, True)
    assert refusal(bob.delete(f"/api/me/devices/{other['id']}")) == (404, "no_device")
    ok(laptop.get("/api/me"))
    ok(alice.delete(f"/api/me/devices/{other['id']}"))
    assert laptop.get("/api/me").status_code == 401


def test_a_new_recovery_code_replaces_the_old(site, alice):
    code = ok(alice.post("/api/me/recovery-code"))["recovery_code"]
    assert refusal(sign_in(site, alice.recovery_code)) == (401, "wrong_code")
    assert ok(sign_in(site, code))["nickname"] == "Alice"


@pytest.mark.parametrize(
    ("asked", "followed"),
    [
        ("/contests/main/editor", "/contests/main/editor"),
        (
            "/contests/main/replay?seed=7&a=house%3Aucb",
            "/contests/main/replay?seed=7&a=house%3Aucb",
        ),
        ("/join?next=x", "/"),
        ("/?q={token}", "/"),
        ("//elsewhere.example", "/"),
        ("/\\elsewhere", "/"),
        ("/{token}", "/"),
        ("javascript:alert(1)", "/"),
    ],
)
def test_signing_in_leads_only_to_this_site(outsider, asked, followed):
    page = BeautifulSoup(outsider.get("/sign-in", params={"next": asked}).text, "html.parser")
    assert page.select_one("#sign-in")["data-next"] == followed


def test_the_way_to_sign_in_keeps_the_address_and_does_not_lead_off_a_slip(outsider):
    def links(path):
        page = BeautifulSoup(outsider.get(path).text, "html.parser")
        return [each["href"] for each in page.select("a[href^='/sign-in']")]

    assert links("/contests/main?page=2&lang=zh") == ["/sign-in?next=/contests/main%3Fpage%3D2"]
    assert links("/join") == []
