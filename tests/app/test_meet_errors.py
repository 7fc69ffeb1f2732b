import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx

from app.web.guard import Guard
from tests.people import refusal


def test_a_missing_asset_gets_an_error_page_whose_links_work(outsider):
    page = outsider.get("/static/nothing.js")
    assert page.status_code == 404
    assert 'href="/static/theme.css"' in page.text


def test_a_request_that_outlasts_the_server_is_told_so():
    async def cancelled(scope, receive, send):
        asyncio.current_task().cancel()
        await asyncio.Event().wait()

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(Guard(cancelled))) as client:
            return await client.get("http://127.0.0.1/api/labs/regret")

    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop in this one.
        assert refusal(thread.submit(asyncio.run, ask()).result()) == (503, "stopping")
