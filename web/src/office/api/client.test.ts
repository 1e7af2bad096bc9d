import { afterEach, expect, test, vi } from "vitest";
import { get, post } from "./client";
import { refreshes } from "./refresh";

const answer = (body: string, status: number) => vi.stubGlobal("fetch", async () => new Response(body, { status }));

afterEach(() => {
  vi.unstubAllGlobals();
});

test("an answer that is cut short is explained in words", async () => {
  answer('{"items": [', 200);
  await expect(get("/log")).rejects.toThrow("the server's answer was cut short");
  await expect(post("/staff", {})).rejects.toThrow("this may or may not have been done");
});

test("a proxy's error page is explained in words", async () => {
  answer("<h1>Bad Gateway</h1>", 502);
  await expect(get("/log")).rejects.toThrow("the server cannot be reached just now (HTTP status 502)");
  await expect(post("/staff", {})).rejects.toThrow("this may or may not have been done");
});

test("a change that no longer fits the role or the facts has the page read again, and a read does not", async () => {
  const before = refreshes.value;
  for (const status of [400, 403, 409]) {
    answer('{"error": {"message": "no"}}', status);
    await expect(get("/staff")).rejects.toThrow("no");
    await expect(post("/staff", {})).rejects.toThrow("no");
  }
  expect(refreshes.value).toBe(before + 2);
});
