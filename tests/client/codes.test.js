import assert from "node:assert/strict";
import { test } from "node:test";
import { readCode, readPrivateLink } from "../../client/kit/codes.js";

const CODE = "AC4DE7FG9";
const LINK = `https://play.test/games/r/${CODE}`;
const wrapped = (link) => `https://out.test/?u=${encodeURIComponent(link)}&h=MMM333KKK`;

test("a code is found in whatever it was sent in", () => {
  for (const typed of [
    " ac4 de7-fg9 ",
    "ＡＣ４ＤＥ７ＦＧ９",
    "code AC4 DE7 FG9",
    "the ac4 de7 fg9",
    `Code: ${CODE}. Try the map!`,
    `\u200f${CODE}\u200e`,
    `房间${CODE}见`,
    `${LINK},come`,
    `<${LINK}>`,
    `${LINK}&utm_campaign=mad_day_map`,
    `100% fun: ${LINK.toLowerCase()}/`,
    `https://play.test/tv/${CODE}`,
    `https://play.test/my-seat/${CODE}#MMM333KKK`,
    `https://filter.test/v2/url?u=https-3A__play.test_r_${CODE}&d=MMM333KKK`,
    wrapped(LINK),
    wrapped(wrapped(LINK)),
  ]) {
    assert.equal(readCode(typed), CODE, typed);
  }
});

test("what is no code is never cut down to one", () => {
  assert.equal(readCode(`${LINK}X`), `${CODE}X`);
  assert.equal(readCode("123 456"), "123456");
  assert.equal(readCode("%E0%"), "");
});

test("a private link keeps its tokens, and a TV's its digits", () => {
  const path = `my-seat/${CODE}#${"a".repeat(32)},${"b".repeat(32)}`;
  assert.equal(readPrivateLink(wrapped(`https://play.test/${path},come`)), path);
  assert.equal(readPrivateLink("https://play.test/tv/123456"), "tv/123456");
  assert.equal(readPrivateLink(LINK), undefined);
});
