"""The page's files are served under a version that any change to them renews."""

import re

from yourturn.web.edition import Edition


def test_any_change_makes_a_new_version():
    trees = [{"a.png": b"1"}, {"a.png": b"2"}, {"b.png": b"1"}, {"a.png": b"1"}]
    first, changed, renamed, same = (Edition(tree).version for tree in trees)
    assert first == same
    assert len({first, changed, renamed}) == 3


async def test_all_that_a_page_names_is_kept_for_good_and_no_other_version_is_served(server):
    page = await server.http.get("/rules/uno", headers={"accept-language": "fr-CA,hi;q=0.8"})
    assert page.headers["cache-control"] == "no-cache"
    paths = re.findall(r'"\.\./(static/[0-9a-f]{10}/.*?)"', page.text)
    assert any(path.endswith("games/uno/texts/hi.json") for path in paths)
    for path in paths:
        assert "immutable" in (await server.http.get(f"/{path}")).headers["cache-control"]
    older = await server.http.get("/static/0123456789/main.js")
    assert (older.status_code, older.headers["cache-control"]) == (404, "no-store")
