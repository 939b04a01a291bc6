import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it } from "vitest";
import { defineLoader, joined } from "../../src/schema/loader.js";

function askerAt(shared, controller = new AbortController()) {
  const sessionUntil = (signal) => ({ signal, until: sessionUntil });
  return {
    shared,
    controller,
    signal: controller.signal,
    loaders: new Map(),
    session: sessionUntil(controller.signal),
    lookUps: sessionUntil(),
  };
}

function multiplier(wait = async () => {}) {
  const calls = [];
  const load = joined(async ({ signal }, keys, factor) => {
    calls.push({ keys, signal });
    await wait();
    return keys.map((key) => key * factor);
  });
  return { calls, load };
}

it("joins requests with equal arguments at one revision, and gives each its own values", async () => {
  const { calls, load } = multiplier();
  const [older, newer] = [new Map(), new Map()];
  const values = await Promise.all([
    load(askerAt(older), [1, 2], 10),
    load(askerAt(older), [3], 100),
    load(askerAt(newer), [4], 10),
    load(askerAt(older), [5, 1], 10),
  ]);
  expect(values).toEqual([[10, 20], [300], [40], [50, 10]]);
  expect(calls.map(({ keys }) => keys)).toEqual([[1, 2, 5, 1], [3], [4]]);
  expect(await load(askerAt(older), [7], 10)).toEqual([70]);
});

it("keeps a large request from holding up a small one", async () => {
  const sizes = [];
  const load = defineLoader(
    async (_session, keys) => {
      sizes.push(keys.length);
      return [];
    },
    (row) => row,
  );
  const shared = new Map();
  const [large, small] = [askerAt(shared), askerAt(shared)];
  await Promise.all([...Array.from({ length: 1000 }, (_, key) => load(large, key)), load(small, -1)]);
  expect(sizes).toEqual([1000, 1]);
});

it("cancels a shared statement only when every request has left", async () => {
  const { calls, load } = multiplier(() => new Promise(() => {}));
  const shared = new Map();
  const askers = [askerAt(shared), askerAt(shared)];
  for (const asker of askers) load(asker, [1], 2);
  await nextTurn();
  askers[0].controller.abort();
  expect(calls[0].signal.aborted).toBe(false);
  askers[1].controller.abort();
  expect(calls[0].signal.aborted).toBe(true);
});
