import { EventEmitter } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { createMemory } from "../../src/server/memory.js";

const MB = 1024 * 1024;

const requestOf = (client) => ({ client, outgoing: Object.assign(new EventEmitter(), { destroy: vi.fn() }) });
const end = (request) => request.outgoing.emit("close");

afterEach(() => vi.useRealTimers());

test("a request alone always fits, and a small one never waits", () => {
  const memory = createMemory();
  expect(memory.reserve(requestOf("a"), 900 * MB)).toBeUndefined();
  expect(memory.reserve(requestOf("b"), 1 * MB)).toBeUndefined();
  expect(memory.grow(requestOf("b"), 3 * MB)).toBe(false);
});

test("a client waits for its own large request, while another's passes", async () => {
  const memory = createMemory();
  const first = requestOf("a");
  memory.reserve(first, 100 * MB);
  const waiting = memory.reserve(requestOf("a"), 100 * MB);
  expect(waiting).toBeInstanceOf(Promise);
  expect(memory.reserve(requestOf("b"), 100 * MB)).toBeUndefined();
  end(first);
  await waiting;
  expect(memory.grow(requestOf("c"), 100 * MB)).toBe(false);
});

test("a wait ends in Retry-After, or when the client leaves, and then takes no room", async () => {
  vi.useFakeTimers();
  const memory = createMemory();
  const [first, leaving] = [requestOf("a"), requestOf("b")];
  memory.reserve(first, 250 * MB);
  const outcomes = Promise.allSettled(
    [leaving, requestOf("c")].map((next) => memory.reserve(next, 200 * MB)),
  );
  end(leaving);
  vi.runAllTimers();
  expect((await outcomes).map(({ reason }) => [reason.code, reason.options.headers])).toEqual([
    ["CLIENT_GONE", undefined],
    ["SERVER_BUSY", { "retry-after": "5" }],
  ]);
  end(first);
  expect(memory.grow(requestOf("d"), 250 * MB)).toBe(true);
});

test("a client that leaves a large answer unread loses its connection", () => {
  vi.useFakeTimers();
  const memory = createMemory();
  const [slow, quick] = [requestOf("a"), requestOf("b")];
  for (const request of [slow, quick]) {
    memory.grow(request, 50 * MB);
    memory.startSending(request);
  }
  end(quick);
  vi.runAllTimers();
  expect([slow, quick].map(({ outgoing }) => outgoing.destroy.mock.calls.length)).toEqual([1, 0]);
});
