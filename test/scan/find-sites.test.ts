import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseTemplate } from "../../src/record/template.js";
import { MAX_FILE_BYTES } from "../../src/scan/engine/limits.js";
import { findSites } from "../../src/scan/find-sites.js";
import { LANGUAGES } from "../../src/scan/languages/index.js";
import { throwing, writeTree } from "../support/projects.js";
import { sitesIn } from "../support/sites.js";

const seed = Number(process.env.TEST_SEED ?? 1);

it.each([
  ["a.js", 'class Till { pay(n) { if (n < 0) throw new Error("Too low"); } }', "Till.pay", "n < 0"],
  ["a.py", 'def pay(n):\n    assert n > 0, "Too low"', "pay", "not (n > 0)"],
  ["a.go", 'package a\nfunc (t *Till) Pay() { if t.n < 0 { panic("too low") } }', "Till.Pay", "t.n < 0"],
  [
    "A.java",
    'class Till { Till() { if (a) go(); else throw new Error("Too low"); } }',
    "Till.<init>",
    "!(a)",
  ],
  ["a.kt", 'fun pay(n: Int) {\n  check(n > 0) { "Too low" }\n}', "pay", "!(n > 0)"],
  [
    "a.cs",
    'class Till { void Pay() { switch (n) { case 0: throw new Exception("Too low"); } } }',
    "Till.Pay",
    "n == 0",
  ],
  ["a.rs", 'impl Till { fn pay() { if n < 0 { panic!("too low"); } } }', "Till::pay", "n < 0"],
  ["a.rb", 'class Till\n  def pay\n    raise "Too low" if n < 0\n  end\nend', "Till#pay", "n < 0"],
  [
    "a.php",
    '<?php class Till { function pay() { if ($n) throw new Exception("Too low"); } }',
    "Till->pay",
    "$n",
  ],
])("names the function as a frame would, and the guard, in %s", async (path, text, name, condition) => {
  expect(await sitesIn({ [path]: text })).toMatchObject([{ function: name, condition }]);
});

it.each([
  [
    "a.js",
    '/**\n * Pays.\n * @throws {RangeError} If it is late.\n */\nfunction pay() { throw new RangeError("Too late"); }',
  ],
  [
    "a.py",
    'def pay():\n    """Pays.\n\n    Raises:\n        OSError: If it is late.\n    """\n    raise OSError("Too late")',
  ],
  [
    "a.cs",
    'class A {\n/// <exception cref="IOException">If it is late.</exception>\nvoid Pay() { throw new IOException("Too late"); } }',
  ],
  ["a.rs", '/// # Panics\n///\n/// If it is late.\nfn pay() { panic!("too late"); }'],
  ["a.rb", '# If it is late.\nclass Late < StandardError; end\nraise Late, "Too late"'],
])("takes the explanation from what %s documents", async (path, text) => {
  expect(await sitesIn({ [path]: text })).toMatchObject([{ documentation: "If it is late." }]);
});

it.each([
  ["one of them", ["If the coupon has expired."], [null, "If the coupon has expired.", null]],
  ["none of them", ["If the order is wrong."], [null, null, null]],
  [
    "each in turn",
    ["If total is negative.", "Without items."],
    ["Without items.", null, "If total is negative."],
  ],
])("gives several errors of a class only the text that means them: %s", async (_, texts, expected) => {
  const text = `/**\n${texts.map((said) => ` * @throws {RangeError} ${said}\n`).join("")} */
    function pay(order) {
      if (order.items.length === 0) throw new RangeError("The order is empty");
      if (order.isLate) throw new RangeError("The coupon of this order ran out");
      if (order.total < 0) throw new RangeError("Nothing to pay");
    }`;
  expect((await sitesIn({ "a.js": text })).map(({ documentation }) => documentation)).toEqual(expected);
});

it("names a file that parses only in part, and reads the rest", async () => {
  const files = [
    { path: "part.js", text: `${throwing("Too late")}let a = (1 +;\n` },
    { path: "whole.js", text: throwing("Too early") },
  ];
  expect(await findSites("", files)).toMatchObject({
    sites: [{}, {}],
    passedOver: [],
    readInPart: ["part.js:4"],
  });
});

it("invents no explanation", async () => {
  expect(await sitesIn({ "a.js": `// Runs.\n${throwing("Too late")}` })).toMatchObject([
    { documentation: null },
  ]);
});

it("reads a file with a byte order mark and Windows line ends as a clean one", async () => {
  const text = 'def pay():\n    raise OSError("""Too late,\nby far""")\n';
  const root = writeTree({ "a.py": `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  expect((await findSites(root, ["a.py"])).sites).toEqual(await sitesIn({ "a.py": text }));
});

it("names each file that it passes over, and reads the rest", async () => {
  const root = writeTree({
    "broken.js": "function ( { {{ throw new",
    "large.js": " ".repeat(MAX_FILE_BYTES + 1),
    "messages.json": "{",
    "sound.js": throwing("Too late"),
  });
  expect(
    await findSites(root, ["broken.js", "gone.js", "large.js", "messages.json", "sound.js"]),
  ).toMatchObject({
    passedOver: [
      { path: "broken.js", cause: "it does not parse as JavaScript" },
      { path: "gone.js", cause: "it cannot be read (ENOENT)" },
      { path: "large.js", cause: "it is larger than 2 MB" },
      { path: "messages.json", cause: "it does not parse as JSON" },
    ],
    languages: [{ language: "JavaScript", files: 1, lines: 3, sites: 1 }],
  });
});

it("finds the same on several threads, and across them", async () => {
  const files = Array.from({ length: 400 }, (_, at) => [
    `f${1000 + at}.js`,
    `import { LATE } from "./texts.js";\nthrow new Error(LATE + " ${at}");`,
  ]);
  const sites = await sitesIn({
    ...Object.fromEntries(files),
    "texts.js": 'export const LATE = "Too late";',
  });
  expect(sites.map(({ message }) => message)).toEqual(files.map((_, at) => `Too late ${at}`));
});

describe("code that could go on for ever", () => {
  const doubling = Array.from({ length: 60 }, (_, at) => `const A${at + 1} = A${at} + A${at};`).join("\n");
  it.each([
    ["a long chain", `throw new Error("Too late" ${'+ " a"'.repeat(20_000)});`],
    ["constants that double", `const A0 = "ab ";\n${doubling}\nthrow new Error("Too late " + A60);`],
    [
      "constants in a circle",
      'const A = B + "a"; const B = A + "b";\nfunction f() { throw new Error("Too late " + A); }',
    ],
    [
      "a helper that calls itself",
      'function fail(text) { if (a) fail(text); throw new Error(text); }\nfail("Too late");',
    ],
    [
      "classes in a circle",
      'class AError extends BError {} class BError extends AError {}\nthrow new AError("Too late");',
    ],
  ])("still gives the message: %s", async (_, text) => {
    const [{ message }] = await sitesIn({ "a.js": text });
    expect(message).toMatch(/^Too late.{0,2000}$/);
  });
});

it("gives a template whose literal text is what the code prints", async () => {
  const piece = fc.string({ unit: fc.constantFrom(..."ab \"'\\\n.:é中😀"), maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(piece, piece, async (before, after) => {
      const literals = [`Cannot pay${before} `, ` ${after}now`];
      const [first, second] = literals.map((text) => JSON.stringify(text));
      const sites = await sitesIn({
        "a.js": `throw new Error(${first} + who + ${second});`,
        "a.py": `raise OSError(${first} + who + ${second})`,
        "a.go": `package a\nfunc f() { panic(${first} + who + ${second}) }`,
      });
      const texts = sites.map(({ message }) =>
        parseTemplate(message).flatMap(({ kind, text }) => (kind === "literal" ? text : [])),
      );
      expect(texts).toEqual([literals, literals, literals]);
    }),
    { seed, numRuns: 50 },
  );
});

it("reads any mixture of tokens, or says that it does not parse", async () => {
  const tokens =
    `throw raise new class def fn func function macro_rules! if else match return super self Error Err
    errors.New panic! x "a\u00a0b" '%s' \`{0}\` <<~A ( ) { } [ ] , ; : . = + => \n`.split(/ +/);
  const extensions = LANGUAGES.map(({ extensions }) => extensions[0]);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...tokens), { maxLength: 30, size: "max" }), async (words) => {
      const files = extensions.map((end) => ({
        path: `a${end}`,
        text: `${end === ".php" ? "<?php " : ""}${words.join(" ")}`,
      }));
      for (const { cause } of (await findSites("", files)).passedOver)
        expect(cause).toMatch(/^it does not parse/);
    }),
    { seed, numRuns: 60 },
  );
});

it("is built with every grammar and its notice, so that an installed copy needs no package of theirs", () => {
  const notices = readFileSync("dist/scan/grammars/LICENSE", "utf8");
  for (const { file, copyright } of LANGUAGES.flatMap(({ grammars }) => grammars)) {
    expect(readdirSync("dist/scan/grammars")).toContain(basename(file));
    expect(notices).toContain(`${basename(file)}: Copyright (c) ${copyright}`);
  }
  expect(notices).toContain("Permission is hereby granted");
});
